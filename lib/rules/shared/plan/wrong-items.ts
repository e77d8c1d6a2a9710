import { oncePer } from "../../../base/once";
import { isDistinctive } from "../../../model/trails/agreement";
import { callsOf } from "../../../model/trails/change-calls";
import { type Field, itemAround } from "../../../model/trails/fields";
import { type ChangeHistory, idsOf } from "../../../model/trails/histories";
import { FIT } from "../../../model/trails/names";
import { fieldsHolding, ObjectView } from "../../../model/trails/object-view";
import { type Attribute, attributesOf } from "../../../parse/plan/attributes";
import { isEmpty, isZero, scalarsOf } from "../../../parse/plan/value";

/** The plan's old values are those of one item of a list, and the object is another. */
export interface WrongItem {
  view: ObjectView;
  wrong: Field;
  right: Field;
  /** Those whose old value only the wrong item has. */
  attributes: Attribute[];
  /** What tells the right one: the id that it holds, else the planned values. */
  id: string | undefined;
  /** The field that marks the wrong one as deleted. */
  deletion: Field | undefined;
}

/** How one item fits the changed attributes. */
interface Fit {
  item: Field;
  old: Attribute[];
  planned: Attribute[];
  misses: number;
}

const DELETION = /deleted|archived|trashed|removed|revoked/i;
const MAX_CANDIDATES = 16;
const MAX_EDITS = 64;

export const wrongItemOf = oncePer(search);

function search(history: ChangeHistory): WrongItem | undefined {
  const changed = attributesOf(history.change).filter((it) => it.changed && !it.within && it.name !== "id");
  if (callsOf(history).refreshes.length === 0) return undefined;
  const edits = changed.slice(0, MAX_EDITS);
  const olds = edits
    .flatMap(({ before }) => (before?.kind === "object" ? [] : scalarsOf(before)))
    .filter(({ text }) => text !== "");
  if (olds.length === 0) return undefined;
  for (const view of callsOf(history).refreshes.toReversed()) {
    const holders = olds
      .slice(0, MAX_CANDIDATES)
      .flatMap(({ text }) => fieldsHolding(view.message, text).slice(0, MAX_CANDIDATES));
    const items = [...new Set(holders.map(listedItem))].slice(0, MAX_CANDIDATES);
    for (const item of items) {
      const found = item && judge(history, view, edits, item);
      if (found) return found;
    }
  }
  return undefined;
}

/** The outermost item of a list of several that holds the field. */
function listedItem(field: Field): Field | undefined {
  let outermost: Field | undefined;
  for (let item = itemAround(field); item; item = itemAround(item.parent)) {
    if ((item.parent?.children.length ?? 0) > 1) outermost = item;
  }
  return outermost;
}

function judge(history: ChangeHistory, view: ObjectView, edits: Attribute[], item: Field): WrongItem | undefined {
  const fitOf = (candidate: Field): Fit =>
    measure(new ObjectView(view.exchange, view.message, candidate), candidate, edits);
  const wrong = fitOf(item);
  if (wrong.old.length === 0 || wrong.planned.length > 0 || wrong.misses > wrong.old.length) return undefined;
  const siblingsHolding = (text: string): Field[] =>
    fieldsHolding(view.message, text)
      .slice(0, MAX_CANDIDATES)
      .flatMap((field) => listedItem(field) ?? [])
      .filter(({ parent }) => parent === item.parent);
  const id = idsOf(history).find((text) => fieldsHolding(view.message, text).length > 0);
  const named = id === undefined ? [] : siblingsHolding(id);
  // The list lies inside the object, or the item is the only one with its id.
  if (
    id !== undefined &&
    (fieldsHolding(view.message, id).some((it) => !listedItem(it)) || named.every((it) => it === item))
  )
    return undefined;

  const deletion = deletionOf(item);
  const isNamed = (candidate: Field): boolean => named.includes(candidate);
  const plannedTexts = edits
    .flatMap(({ after }) => scalarsOf(after))
    .slice(0, MAX_CANDIDATES)
    .map(({ text }) => text);
  const others = new Set([...named, ...plannedTexts.flatMap(siblingsHolding)].filter((it) => it !== item));
  for (const right of [...others].map(fitOf)) {
    const attributes = wrong.old.filter((it) => !right.old.includes(it));
    if (attributes.length === 0 || deletionOf(right.item) || (isNamed(item) && !isNamed(right.item) && !deletion))
      continue;
    const distinctive = attributes.some(({ before }) => scalarsOf(before).some(isDistinctive));
    const byId = isNamed(right.item) && !isNamed(item);
    const byValues =
      right.planned.length > 0 &&
      right.old.length === 0 &&
      !attributes.some(({ inElement }) => inElement && !deletion && !isNamed(item));
    const backed = deletion !== undefined || (isNamed(item) && isNamed(right.item)) || attributes.length > 1;
    if (byId ? distinctive || backed || item.parent?.children[0] === item : byValues && backed) {
      return { view, wrong: item, right: right.item, attributes, id: byId ? id : undefined, deletion };
    }
  }
  return undefined;
}

function measure(view: ObjectView, item: Field, edits: Attribute[]): Fit {
  const result: Fit = { item, old: [], planned: [], misses: 0 };
  for (const attribute of edits) {
    const [match] = view.matches(attribute);
    if (!match || match.fit < FIT.bare) continue;
    if (match.agreement === "old" && !isEmpty(attribute.before)) result.old.push(attribute);
    else if (match.agreement === "planned" && !isEmpty(attribute.after)) result.planned.push(attribute);
    else if (match.agreement === "neither") result.misses++;
  }
  return result;
}

function deletionOf({ children }: Field): Field | undefined {
  return children.find(
    (it) =>
      (DELETION.test(it.key) && !isZero(it) && !it.text.startsWith("0001-")) ||
      (/^(?:status|state)$/i.test(it.key) && DELETION.test(it.text)),
  );
}
