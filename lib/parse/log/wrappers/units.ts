import type { Line } from "../line";
import { findAnchor } from "./anchors";

// A wrapper may name where each line came from: a container, a pod, a job. Sometimes that name tells several logs
// apart, and sometimes it changes from line to line of one log. What the lines say decides which.

/** Gives the unit of a line from the origin that its wrappers name. */
export type UnitOf = (origin: string) => string;

const RUN_START = /(?:Terraform|OpenTofu) version: /;
const PROVIDER_HEAD = /\] +(?:provider|plugin)[.:]/;

/** Whether a column or field of an export names the origin of its row. */
export function isOriginKey(key: string): boolean {
  return /^(?:container|pod|service|job|task|@?log_?stream)[_ ]?(?:name|id)?$/i.test(key);
}

export function inferUnits(sample: readonly Line[]): UnitOf | undefined {
  if (sample.every(({ origin }) => origin === "")) return undefined;
  // Other programs write heads like Terraform's, so a head alone does not count.
  const own = sample.filter(({ passage: { text } }) => {
    const opening = text.slice(0, 200);
    return RUN_START.test(opening) || PROVIDER_HEAD.test(opening) || findAnchor(text)?.kind === "output";
  });
  const origins = new Set(own.map(({ origin }) => origin));
  if (origins.size === 1 && own.length >= 2) {
    const [main] = origins;
    return (origin) => (origin === main ? "" : origin);
  }
  return areInterleaved(own) ? (origin) => origin : undefined;
}

/** Whether one origin goes on with its run after another has started one. */
function areInterleaved(lines: readonly Line[]): boolean {
  const started = new Set<string>();
  let latest = "";
  for (const { origin, passage } of lines) {
    if (RUN_START.test(passage.text.slice(0, 200))) {
      started.add(origin);
      latest = origin;
    } else if (origin !== latest && started.has(origin)) return true;
  }
  return false;
}
