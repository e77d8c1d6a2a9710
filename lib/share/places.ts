import type { Place } from "../source/source";

export function overlaps(a: Place, b: Place): boolean {
  return a.input === b.input && a.lines[0] <= b.lines[1] && b.lines[0] <= a.lines[1];
}

/** Equal for places that start on the same line, as a message and the evidence that cites it do. */
export function startOf({ input, lines }: Place): string {
  return `${input} ${lines[0]}`;
}
