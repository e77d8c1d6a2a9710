import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import { isDistinctive } from "../../../model/trails/agreement";
import { callsOf } from "../../../model/trails/change-calls";
import { type ChangeHistory, idsOf } from "../../../model/trails/histories";
import { FIT, namingOf } from "../../../model/trails/names";
import { allMatches, bestMatch, type MatchInView } from "../../../model/trails/object-view";
import { type Attribute, attributesOf, editsOf } from "../../../parse/plan/attributes";
import { isSecretName } from "../../../parse/plan/respelling";
import { canonical, isEmpty, isKnown, isZero, scalarsOf } from "../../../parse/plan/value";
import { likenessOf } from "./edits";
import { wrongItemOf } from "./wrong-items";

/** The API returned the planned value, and the state has something else. */
export interface Unread {
  attribute: Attribute;
  match: MatchInView;
}

/** Settings that steer the provider, unless the API is seen to have them. */
const PROVIDER_ONLY =
  /^(?:timeouts?\b|force_|skip_|wait_|retain_|purge_|ignore_|adopt_|allow_(?:stopping|overwrite|major)|apply_immediately|parallelism|triggers?\b|keepers|tags_all|terraform_labels|effective_|deletion_(?:policy|protection)|final_snapshot|recovery_window)|_on_(?:destroy|delete|create|update)$|_wo(?:_version)?$/;
/** These are never the API's, though a field may be named like them or like a key inside them. */
const ALWAYS_PROVIDER_ONLY = /^(?:force_destroy|timeouts|tags_all|terraform_labels|effective_|triggers|keepers)/;
const UNIT_RATIOS = [60, 100, 1000, 1024, 3600, 60_000, 86_400, 1e6, 2 ** 20, 1e9, 2 ** 30];
const ID_NAME = /(?:^|_)(?:id|uuid|guid)s?$/i;
const MAY_HOLD_ID =
  /(?:name|arn|key|ref|link|identifier|slug|parent|owner|path|ur[li]|alias|title|label)s?$|(?:^|\.)tags/i;
const OPAQUE = /^(?=.*\d)(?:[\w-]*[\da-f]{8}[\w-]*|[A-Za-z\d]{16,})$/i;

/** Neither a setting of the provider's nor a secret, which an API takes and never shows. */
export function isApiAttribute(attribute: Attribute, history: ChangeHistory): boolean {
  const { name, before, after } = attribute;
  const isText = [before, after].some((side) => side?.kind === "string" && !/^(?:true|false|\d{0,7})$/.test(side.text));
  if (isText && isSecretName(name)) return false;
  if (!PROVIDER_ONLY.test(name)) return true;
  const read = ALWAYS_PROVIDER_ONLY.test(name) ? undefined : bestMatch(callsOf(history).readsBefore, attribute);
  return read?.fit === FIT.exact && read.inPlace;
}

/** Whether the plan shows a real change to something that an API could have. */
export function isApiEdit(attribute: Attribute, history: ChangeHistory): boolean {
  const { before, after } = attribute;
  const visible = isKnown(before) && isKnown(after) && !(isZero(before) && isZero(after));
  return visible && isApiAttribute(attribute, history) && !likenessOf(attribute, history.change);
}

export const unreadValues = oncePer((history: ChangeHistory): Unread[] =>
  callsOf(history).refreshes.length === 0 || wrongItemOf(history) ? [] : findUnread(history),
);

function findUnread(history: ChangeHistory): Unread[] {
  const { refreshes } = callsOf(history);
  const edits = editsOf(history.change).filter((it) => isApiEdit(it, history) && !isEmpty(it.after));
  const olds = new Set(
    attributesOf(history.change).flatMap(({ name, before }) => (before ? `${name} ${canonical(before)}` : [])),
  );
  // A value that moves from one block to the next is in the answer as the old value of the first.
  const moves = ({ inElement, name, after }: Attribute): boolean =>
    inElement && after !== undefined && olds.has(`${name} ${canonical(after)}`);
  const unreadOf = (attribute: Attribute): Unread[] => {
    const match = bestMatch(refreshes, attribute);
    if (match?.agreement !== "planned" || !isTrusted(attribute, match) || isChangeOfUnit(attribute)) return [];
    const rivals = allMatches(refreshes, attribute).filter(
      ({ agreement, fit }) => agreement === "old" && fit >= Math.min(match.fit, FIT.bare),
    );
    return rivals.some(({ field, inPlace }) => !isEmpty(field) || inPlace) && !isToldApart(attribute, match)
      ? []
      : [{ attribute, match }];
  };
  return [...groupBy(edits, (it) => it.within ?? it).values()].flatMap((group) => {
    if (!group[0].within) return moves(group[0]) ? [] : group.flatMap(unreadOf);
    const unread = group.flatMap(unreadOf);
    return isWholeBlock(group, unread, history) && !group.every(moves) ? unread : [];
  });
}

/** A common value such as `true` counts only under the very name and in the very place. */
function isTrusted({ after }: Attribute, { fit, inPlace, field, view }: MatchInView): boolean {
  const isAnothers =
    !inPlace && field.parent !== view.subject && field.parent?.children.some(({ key }) => key === "id");
  if (fit === FIT.none || isEmpty(field) || isAnothers) return false;
  return scalarsOf(after).some(isDistinctive) || (fit >= FIT.bare && inPlace);
}

/** In a list of like blocks, another may rightly have the old value. */
function isToldApart({ inElement, siblings }: Attribute, { field }: MatchInView): boolean {
  const texts = new Set(field.parent?.children.map(({ text }) => text));
  return (
    inElement &&
    siblings.some(
      ({ changed, before }) => !changed && before !== undefined && isDistinctive(before) && texts.has(before.text),
    )
  );
}

/** An added block is there already only if nothing in it disagrees, and it is not pieced together from several. */
function isWholeBlock(group: Attribute[], unread: Unread[], history: ChangeHistory): boolean {
  const { refreshes } = callsOf(history);
  const found = new Set(unread.map(({ attribute }) => attribute));
  const disagrees = group.some(
    (it) => !found.has(it) && (bestMatch(refreshes, it)?.agreement ?? "planned") !== "planned",
  );
  const places = new Set(
    unread.filter(({ attribute }) => attribute.siblings === group[0].siblings).map(({ match }) => match.field.parent),
  );
  return (
    !disagrees &&
    places.size <= 1 &&
    unread.length * 2 >= group.length &&
    (unread.length > 1 || unread.some(liesInBlock))
  );
}

/** One value alone may just as well be the object's own `name` or `enabled`. */
function liesInBlock({ attribute, match }: Unread): boolean {
  const block = namingOf(attribute.path).context;
  const { context, words } = namingOf(match.field.names);
  return block.length === 0 || [...context, ...words].some((word) => block.includes(word));
}

function isChangeOfUnit({ before, after }: Attribute): boolean {
  const [a, b] = [Number(before?.text), Number(after?.text)];
  return a > 0 && b > 0 && UNIT_RATIOS.includes(Math.max(a, b) / Math.min(a, b));
}

/** Attributes whose old value is an id of the object, and whose planned value is nothing like an id. */
export function misplacedIds(history: ChangeHistory): { attribute: Attribute; id: string }[] {
  const attributes = attributesOf(history.change);
  const holdsIds = ({ path }: Attribute): boolean => path.some((name) => ID_NAME.test(name));
  const ownIds = attributes.filter(
    ({ path, changed, name }) => (!changed || name === "id") && path.some((it) => /^(?:id|uuid|guid)s?$/i.test(it)),
  );
  const ids = new Set(
    [...idsOf(history), ...ownIds.flatMap(({ before }) => scalarsOf(before).map(({ text }) => text))].filter(isOpaque),
  );
  return editsOf(history.change).flatMap((attribute) => {
    const planned = scalarsOf(attribute.after);
    if (holdsIds(attribute) || MAY_HOLD_ID.test(attribute.name) || !isKnown(attribute.after)) return [];
    if (planned.length === 0 || planned.some(({ text }) => isOpaque(text))) return [];
    const id = scalarsOf(attribute.before).find(({ text }) => ids.has(text))?.text;
    return id === undefined ? [] : { attribute, id };
  });
}

function isOpaque(text: string): boolean {
  return text.length < 80 && OPAQUE.test(text);
}
