import { DETECTOR_IDS, type DetectorId } from "../../lib/redact/learn/detectors";
import { Redaction } from "../../lib/redact/redaction";
import type { LeftoverGroup } from "../../lib/redact/review/types";
import { DEFAULT_SETTINGS } from "../../lib/redact/settings";
import { scanOfText } from "../../lib/redact/text-scan";
import { blockCount } from "../../lib/source/source";
import { textSource } from "../../lib/source/text";
import type { Secret } from "../cases";
import { traceOf } from "../leaks";

/** A secret that survives once a detector is off. */
export interface Survivor {
  detector: DetectorId;
  secret: Secret;
  /**
   * How many harmless keys are listed before its own in "What is left", plus how many harmless values before it under
   * that key. Infinite if it is not listed.
   */
  rank: number;
  /** How many keys are listed. */
  keys: number;
}

/** Switches off each detector in turn, and tells where the review then shows the secrets that survive. */
export async function survivorsOf(log: string, secrets: readonly Secret[]): Promise<Survivor[]> {
  const source = textSource(log);
  const survivors: Survivor[] = [];
  for (const detector of secrets.length > 0 ? DETECTOR_IDS : []) {
    const redaction = await Redaction.learn([source], scanOfText(source), DEFAULT_SETTINGS, { disabled: [detector] });
    const [view] = redaction.sources;
    const output = Array.from({ length: blockCount(view) }, (_, block) => view.text(block)).join("");
    const left = secrets.filter((secret) => traceOf(secret, output) !== undefined);
    if (left.length === 0) continue;
    const groups = await redaction.review.leftovers();
    for (const secret of left)
      survivors.push({ detector, secret, rank: rankOf(secret, left, groups), keys: groups.length });
  }
  return survivors;
}

function rankOf(secret: Secret, all: readonly Secret[], groups: readonly LeftoverGroup[]): number {
  let harmlessKeys = 0;
  for (const { values } of groups) {
    const texts = values.map(({ value, whole = value }) => whole);
    const isHarmless = (text: string): boolean => !all.some((it) => shows(text, it));
    const at = texts.findIndex((text) => shows(text, secret));
    if (at >= 0) return harmlessKeys + texts.slice(0, at).filter(isHarmless).length;
    if (texts.every(isHarmless)) harmlessKeys++;
  }
  return Infinity;
}

/** The review shows values decoded, and a label spells them as the log does. So letters and digits are compared. */
function shows(text: string, secret: Secret): boolean {
  const bare = (it: string): string => it.replace(/\\+(?:u00[\da-f]{2}|n)|%[\dA-F]{2}|\W/g, "");
  return traceOf(secret, text) !== undefined || bare(text).includes(bare(secret.value));
}

/** The share of the survivors of one class that have fewer than `top` harmless rows before them. */
export function shareWithin(survivors: readonly Survivor[], kind: Secret["class"], top: number): number {
  const ranks = survivors.filter(({ secret }) => secret.class === kind).map(({ rank }) => rank);
  return ranks.filter((rank) => rank < top).length / ranks.length;
}
