import type { Place } from "../../source/source";
import type { Run } from "./picture";

/** Whether the place is among the run's own lines. If it is in output that came apart from them, its order tells nothing. */
export function isAmongLines({ place, output }: Run, { input, lines: [line] }: Place): boolean {
  const isInOutput = output?.input === input && output.lines[0] <= line && line <= output.lines[1];
  return input === place.input && !isInOutput;
}

export function comparePlaces(a: Place, b: Place): number {
  return a.input - b.input || a.lines[0] - b.lines[0];
}
