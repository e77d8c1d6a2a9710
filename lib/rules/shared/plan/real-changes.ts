import { oncePer } from "../../../base/once";
import type { ChangeHistory } from "../../../model/trails/histories";
import type { Attribute } from "../../../parse/plan/attributes";
import { attributesOf } from "../../../parse/plan/attributes";
import { isNull, isZero } from "../../../parse/plan/value";
import type { LineRange } from "../../../source/source";
import { formatCount } from "../../../text/format";
import type { FalseDiff } from "./edits";
import { falseDiffOf, orderMayMatter } from "./edits";

/** Whether a changed attribute really changes. `follows`: it only results from the other changes. */
export interface ClassifiedAttribute {
  attribute: string;
  lines: LineRange;
  kind: "real" | "follows" | FalseDiff["like"]["kind"];
}

/** By these a view tells false diffs from real ones. Somebody may destroy a resource on their word. */
export function classifyAttributes(history: ChangeHistory): ClassifiedAttribute[] {
  const { change } = history;
  const changed = attributesOf(change).filter((it) => it.changed);
  const judged = changed.map((it) => ({ attribute: it.name, lines: it.lines, kind: kindOf(history, it) }));
  // A replacement that is requested, or whose reason is not shown, is real whatever its lines say.
  const isUnexplained = change.action === "replace" && (change.reason || !changed.some(({ forces }) => forces));
  const [first] = change.place.lines;
  return isUnexplained ? [...judged, { attribute: "", lines: [first, first], kind: "real" }] : judged;
}

function kindOf(history: ChangeHistory, attribute: Attribute): ClassifiedAttribute["kind"] {
  const { before, after, forces } = attribute;
  const replaces = history.change.action === "replace";
  if (after?.kind === "unknown") return forcingOf(history).includes(attribute) ? "real" : "follows";
  if (replaces && !forces && isZero(before) && isNull(after)) return "follows";
  const { like, partly } = falseDiffOf(history, attribute) ?? {};
  // A mask hides whether the secret has changed as well.
  const isUnproven = like?.kind === "masked" ? forces : like?.kind === "order" && orderMayMatter(history, attribute);
  return !like || partly || isUnproven ? "real" : like.kind;
}

/** The attributes for which an object is replaced. */
export const forcingOf = oncePer(({ change }: ChangeHistory): Attribute[] => {
  if (change.action !== "replace" || change.reason) return [];
  // In a block that is marked as a whole, what is computed turns unknown as a result.
  const isResult = ({ after, node }: Attribute): boolean => after?.kind === "unknown" && !node.forcesReplacement;
  const forcing = attributesOf(change).filter((it) => it.changed && it.forces);
  const causes = forcing.filter((it) => !isResult(it));
  return causes.some(({ before, after }) => !isZero(before) || !isZero(after)) ? causes : forcing;
});

export const isAllFalse = oncePer((history: ChangeHistory): boolean =>
  classifyAttributes(history).every(({ kind }) => kind !== "real"),
);

/** Sentences on how much of the plan such a diff accounts for. */
export function extentOf(history: ChangeHistory): string {
  const { change, plan, run } = history;
  const isAll = change.detail === "whole" && isAllFalse(history);
  const counted = plan.totals?.change ?? 0;
  const excerpt =
    counted > plan.changes.length && !run.sliced
      ? ` The plan counts ${formatCount(counted)} to change, of which the input shows ${plan.changes.length}.`
      : "";
  return `${isAll ? " The plan shows no real change to this resource." : ""}${excerpt}`;
}
