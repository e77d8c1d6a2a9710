import type { LineRange } from "../../source/source";
import type { Cuts } from "../cuts";
import type { RunScan } from "../segment";
import type { Sighting } from "../sighting";
import type { LearnOptions } from "./options";
import type { LEARN_SCANS } from "./scans";
import type { SensitiveName } from "./sensitive-names";
import { settle } from "./settle";

type Run = RunScan<typeof LEARN_SCANS>;

export interface Survey {
  /**
   * Everything private in the inputs: one sighting for each kind of each global value, and one for each place that a
   * search for the value would miss.
   */
  sightings: Sighting[];
  cuts: Cuts;
  /** Placeholders that the input already holds, in lower case. */
  taken: Set<string>;
}

/** The result is the same however the work was shared out. */
export async function learn(runScan: Run, options: LearnOptions = {}): Promise<Survey> {
  const { disabled = [] } = options;
  const sensitive = disabled.includes("sensitive") ? [] : await gatherSensitiveNames(runScan);
  const sightings: Sighting[] = [];
  const providers = new Set<string>();
  const cuts = new Map<string, LineRange[]>();
  const taken = new Set<string>();
  for await (const result of runScan("sightings", { options, sensitive })) {
    for (const sighting of result.sightings) sightings.push(sighting);
    for (const provider of result.providers) providers.add(provider);
    for (const placeholder of result.taken) taken.add(placeholder);
    if (result.cuts.length > 0) cuts.set(result.key, result.cuts);
  }
  return { sightings: distinct(settle(sightings, providers, disabled)), cuts, taken };
}

async function gatherSensitiveNames(runScan: Run): Promise<SensitiveName[]> {
  const names = new Map<string, SensitiveName>();
  for await (const result of runScan("sensitiveNames", undefined)) {
    for (const it of result) names.set(`${it.resourceType}.${it.name}`, it);
  }
  return [...names.values()];
}

/** Each worker reports a value once, and a record on the edge of two segments is seen from both. */
function distinct(sightings: readonly Sighting[]): Sighting[] {
  const seen = new Set<string>();
  return sightings.filter(({ kind, value, input, spans }) => {
    const key = spans ? `${kind} ${input} ${spans[0].line} ${spans[0].from} ${value.length}` : `${kind}:${value}`;
    return !seen.has(key) && seen.add(key);
  });
}
