import type { Picture } from "../../model/run/picture";
import type { ResourceChange } from "../../parse/plan/plan";
import type { Finding } from "../../rules/rule";
import { verdictsOf } from "../../rules/shared/plan/false-diffs";
import type { LineRange } from "../../source/source";

/** `false`: nothing that the plan shows has really changed. `real`: nothing suggests that any of it is false. */
export type DiffVerdict = "false" | "mixed" | "real";

/** A changed attribute, and why the change is none, if so. */
export interface JudgedChange {
  lines: LineRange;
  falseBecause: string | undefined;
}

const SPELLINGS: Record<string, string> = {
  cosmetic: "same value",
  order: "order only",
  empty: "empty either way",
  precision: "same number",
  masked: "masked by the API",
};

/** The rules which say that a change between two different values is still not the user's. */
const MISTAKES = new Map([
  ["wrong-object-read", "misread"],
  ["read-mismatch", "misread"],
  ["server-default-removed", "server default"],
]);

/** A value that only turns unknown follows from the other changes, and is left out. */
export function judgeChanges(picture: Picture, change: ResourceChange, findings: readonly Finding[]): JudgedChange[] {
  if (change.action !== "update" && change.action !== "replace") return [];
  return verdictsOf(picture, change)
    .filter(({ verdict }) => verdict !== "unknown")
    .map(({ attribute, lines, verdict }) => {
      const mistake = findings.find(({ rule, attributes }) => MISTAKES.has(rule) && covers(attributes, attribute));
      return { lines, falseBecause: SPELLINGS[verdict] ?? (mistake && MISTAKES.get(mistake.rule)) };
    });
}

export function diffVerdict(changes: readonly JudgedChange[]): DiffVerdict | undefined {
  if (changes.length === 0) return undefined;
  const real = changes.filter(({ falseBecause }) => !falseBecause).length;
  return real === 0 ? "false" : real < changes.length ? "mixed" : "real";
}

/** Whether an attribute is one of these, or lies inside one. */
export function covers(attributes: readonly string[], attribute: string): boolean {
  return attributes.some((it) => attribute === it || attribute.startsWith(`${it}.`));
}
