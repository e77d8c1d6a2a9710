import { isDistinctive } from "../../../model/trails/agreement";
import { callsOf, wasAccepted } from "../../../model/trails/change-calls";
import type { ChangeHistory } from "../../../model/trails/histories";
import { FIT, nameKey, singularWordsOf } from "../../../model/trails/names";
import { allMatches, bestMatch, type MatchInView, type ObjectView } from "../../../model/trails/object-view";
import { lastSegment } from "../../../parse/http/url";
import type { Attribute } from "../../../parse/plan/attributes";
import { isZero, listDelta, scalarsOf } from "../../../parse/plan/value";

/** What the traffic shows of one planned edit. */
export interface Outcome {
  /** The field in a read before the write. */
  read: MatchInView | undefined;
  /** The field in a write; the one with the planned value, if any has it. */
  sent: MatchInView | undefined;
  /** A write that holds the planned value, in that field or anywhere. */
  carrier: ObjectView | undefined;
  /** The field in the last answer that shows it. */
  later: MatchInView | undefined;
  /** That answer has the planned value, if only as a pending change. */
  arrived: boolean;
  /** The write's list of the fields that it is about, and whether this one is on it. */
  mask: "none" | "names it" | "leaves it out";
}

/** Where an API keeps a value that it has taken and not yet put in force. */
const PENDING = /pending|desired|target|next|requested|unconfirmed|unverified/i;
const UPDATE_MASK = /^(?:update|field)_?mask$/i;

/** Whether the plan was carried out to the end, as far as the input shows or a report implies. */
export function wasApplied(history: ChangeHistory): boolean {
  if (history.applied) return true;
  const { assumed, rereads } = callsOf(history);
  return assumed && rereads.length > 0 && history.write === undefined;
}

export function outcomeOf(history: ChangeHistory, attribute: Attribute): Outcome {
  const { readsBefore, writes, returns, rereads } = callsOf(history);
  const texts = newTexts(attribute);
  const holds = (view: ObjectView): boolean =>
    view.matches(attribute).some(({ agreement }) => agreement === "planned" || agreement === "both") ||
    (texts.length > 0 && texts.every((text) => view.mentions(text)));
  const carriers = writes.filter(holds);
  const carrier = carriers.findLast(({ exchange }) => wasAccepted(exchange)) ?? carriers.at(-1);
  const later = bestMatch(rereads, attribute) ?? bestMatch(freshReturns(writes, returns, attribute), attribute);
  const lastAnswers = [...returns, ...rereads].filter(
    ({ exchange }) => !later || exchange.index >= later.view.exchange.index,
  );
  return {
    read: bestMatch(readsBefore, attribute),
    sent: bestMatch(carrier ? [carrier] : writes, attribute),
    carrier,
    later,
    arrived: lastAnswers.some((view) =>
      view === later?.view ? hasArrived(view, attribute, later, texts) : holds(view),
    ),
    mask: maskOf(writes, attribute),
  };
}

/** A switch often has a call of its own, such as `POST /things/1/disable`, which outdates the answers before it. */
function freshReturns(
  writes: readonly ObjectView[],
  returns: readonly ObjectView[],
  { path }: Attribute,
): readonly ObjectView[] {
  const words = singularWordsOf(path.at(-1) ?? "");
  const own = writes.findLast(({ exchange, message }) => {
    const named = singularWordsOf(exchange.operation ?? lastSegment(exchange.url)).some((word) => words.includes(word));
    return wasAccepted(exchange) && (named || message.body.format === "empty");
  });
  return own ? returns.filter(({ exchange }) => exchange.index >= own.exchange.index) : returns;
}

/** In the answer that has the field, a common value elsewhere proves nothing, unless it is in a like block or pending. */
function hasArrived(view: ObjectView, attribute: Attribute, later: MatchInView, texts: string[]): boolean {
  // Found by its old value alone, the field may be just one element, beside which the new ones stand.
  if (later.fit === FIT.none && attribute.after?.kind === "array" && texts.length > 0)
    return texts.every((text) => view.mentions(text));
  const counts = ({ agreement, field, fit }: MatchInView): boolean => {
    const rival =
      field === later.field || (attribute.inElement && fit === later.fit) || PENDING.test(field.names.join());
    return rival && (agreement === "planned" || agreement === "both");
  };
  const wholeValues = (text: string): boolean =>
    view.fields.some((field) => field.text === text && PENDING.test(field.names.join()));
  return allMatches([view], attribute).some(counts) || texts.some(wholeValues);
}

/** The planned values that are rare enough to be looked for anywhere in a message. */
export function newTexts({ before, after }: Attribute): string[] {
  const values = after?.kind === "array" ? listDelta(before, after).added.flatMap(scalarsOf) : scalarsOf(after);
  const old = before?.text.toLowerCase() ?? "";
  // A text that is part of the old value would be found there.
  return values
    .filter((it) => isDistinctive(it) && !old.includes(it.text.toLowerCase()))
    .slice(0, 8)
    .map(({ text }) => text);
}

/** Whether the field surely is the attribute's, and has the old value rather than just none. */
export function showsOld(match: MatchInView | undefined): match is MatchInView {
  if (match?.agreement !== "old") return false;
  return (
    scalarsOf(match.field).some(isDistinctive) || (match.fit >= FIT.bare && (match.inPlace || !isZero(match.field)))
  );
}

function maskOf(writes: readonly ObjectView[], { path }: Attribute): Outcome["mask"] {
  const masks = writes.flatMap(({ fields }) => fields.filter(({ key }) => UPDATE_MASK.test(key)));
  if (masks.length === 0) return "none";
  const named = new Set(
    masks.flatMap(scalarsOf).flatMap(({ text }) => text.split(/[,.]/).map((it) => (it === "*" ? it : nameKey(it)))),
  );
  return named.has("*") || path.some((name) => named.has(nameKey(name))) ? "names it" : "leaves it out";
}
