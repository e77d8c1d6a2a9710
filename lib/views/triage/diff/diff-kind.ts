import type { Picture } from "../../../model/run/picture";
import { historyOf } from "../../../model/trails/histories";
import { attributesOf } from "../../../parse/plan/attributes";
import type { ResourceChange } from "../../../parse/plan/plan";
import type { Finding } from "../../../rules/rule";
import { classifyAttributes } from "../../../rules/shared/plan/real-changes";

/** `false`: nothing that the plan shows has really changed. `real`: it has, or nothing shows otherwise. */
export type DiffKind = "false" | "mixed" | "real";

export interface JudgedDiff {
  /** Undefined if no attribute has an old value and a new one to compare. */
  kind: DiffKind | undefined;
  /** By the first line of a changed attribute, why its change is none. */
  falseBecause: Map<number, string>;
}

export const UNJUDGED: JudgedDiff = { kind: undefined, falseBecause: new Map() };

/** The ways in which two values are shown to be equal. */
const SPELLINGS: Record<string, string | undefined> = {
  cosmetic: "same value",
  order: "order only",
  empty: "empty either way",
  precision: "same number",
  sensitivity: "sensitivity only",
};

/** The rules which say that a change between two different values is still not the user's. */
const MISTAKES = new Map([
  ["wrong-object-read", "misread"],
  ["read-mismatch", "misread"],
  ["server-default-removed", "server default"],
]);

export function judgeDiff(picture: Picture, change: ResourceChange, findings: readonly Finding[]): JudgedDiff {
  const replaces = change.action === "replace";
  const history = historyOf(picture, change);
  if (!history || (change.action !== "update" && !replaces)) return UNJUDGED;
  const forcing = new Set(attributesOf(change).flatMap(({ forces, lines }) => (forces ? [lines] : [])));
  const mistakes = findings.filter(({ rule, confidence }) => MISTAKES.has(rule) && confidence !== "possible");
  const changes = classifyAttributes(history).flatMap(({ attribute, lines, kind }) => {
    const forces = forcing.has(lines);
    // A new object starts from null, whatever the old one held.
    if (kind === "follows" || (replaces && !forces && kind === "empty")) return [];
    const mistake = mistakes.find(({ attributes }) => covers(attributes, attribute));
    const doubt = kind === "masked" ? "masked by the API" : mistake && MISTAKES.get(mistake.rule);
    return { line: lines[0], forces, isEqual: kind in SPELLINGS, reason: SPELLINGS[kind] ?? doubt };
  });
  const falseBecause = new Map(changes.flatMap(({ line, reason }) => (reason ? [[line, reason] as const] : [])));
  const real = changes.filter(({ reason }) => !reason).length;
  const kind = changes.length === 0 ? undefined : real === 0 ? "false" : real < changes.length ? "mixed" : "real";
  if (!replaces) return { kind, falseBecause };

  // Somebody may destroy an object on this advice, so a replacement is false only if all that forces it is shown to be.
  const causes = changes.filter(({ forces }) => forces);
  if (change.reason || causes.length === 0 || causes.some(({ reason }) => !reason))
    return { kind: "real", falseBecause };
  const isShown = change.detail === "whole" && causes.every(({ isEqual }) => isEqual);
  return { kind: isShown ? kind : "mixed", falseBecause };
}

/** Whether an attribute is one of these, or lies inside one. */
function covers(attributes: readonly string[], attribute: string): boolean {
  return attributes.some((it) => attribute === it || attribute.startsWith(`${it}.`));
}
