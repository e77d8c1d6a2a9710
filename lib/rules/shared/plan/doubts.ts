import { agrees } from "../../../model/trails/agreement";
import type { FieldChange } from "../../../model/trails/differences";
import type { Episode } from "../../../model/trails/episodes";
import { namingOf } from "../../../model/trails/names";
import type { View } from "../../../model/trails/view";
import { type Attribute, editsOf } from "../../../parse/plan/attributes";
import { isCollection, isZero } from "../../../parse/plan/value";

/** A change to one of these makes the object another kind of thing, with other fields. */
const KIND = /(?:^|[._])(?:role|level|type|mode|kind|protocol|engine|strategy|preset|template)$/;
/** One of these stands for content that the plan does not spell out. */
const DIGEST = /(?:hash|sha\d*|md5|checksum)$/;
const MAX_EDITS = 200;

/** Whether a field that changed beside the plan may well follow from it, in a way that only the API's manual tells. */
export function mayFollowFromPlan({ change }: Episode, field: FieldChange): boolean {
  const words = namingOf(field.names).bare;
  const explains = (edit: Attribute): boolean => {
    if (edit.after?.kind === "sensitive" || DIGEST.test(edit.name)) return !/password|token|key$/.test(edit.name);
    if (KIND.test(edit.name) || namingOf(edit.path).bare.some((word) => words.includes(word))) return true;
    const isSwitch = field.before?.kind === "boolean";
    if (isSwitch && edit.within?.node.change === "remove") return true;
    // Two names for one setting move alike.
    return agrees(edit.before, field.before) && agrees(edit.after, field.after) && !isZero(edit.after);
  };
  return editsOf(change).slice(0, MAX_EDITS).some(explains);
}

/** Whether the writes can have reset a field by leaving it out: only by replacing the object, or the part around it. */
export function canReset(writes: readonly View[], { names, before }: FieldChange): boolean {
  const parent = names.at(-2);
  const replaces = ({ exchange, fields }: View): boolean =>
    (exchange.method !== "PATCH" && !exchange.operation) ||
    fields.some(({ key, kind }) => key === parent && kind === "object");
  // No server fills a list by itself and then empties it.
  return writes.some(replaces) || (before !== undefined && isCollection(before));
}
