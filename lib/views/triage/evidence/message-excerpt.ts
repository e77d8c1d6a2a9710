import type { Place } from "../../../source/source";
import type { MessageRef } from "../../report/catalog";
import type { Excerpt, FieldMark } from "../../requests/bodies/body-view";
import { type BodyFacts, bodyFacts } from "../../requests/exchange-detail";
import type { Messages } from "../../requests/messages";

export interface MessageExcerpt {
  place: Place;
  body: BodyFacts;
  excerpt: Excerpt;
  /** The labels of the marks whose field is not in the body. */
  unplaced: string[];
}

/** Null for a response that never came. */
export function messageExcerpt(
  messages: Messages,
  ref: MessageRef,
  marks: readonly FieldMark[],
): MessageExcerpt | null {
  const message = messages.find(ref);
  if (!message) return null;
  const excerpt = messages.body(ref).excerpt(marks);
  const placed = "rows" in excerpt ? excerpt.rows.flatMap((row) => ("labels" in row ? row.labels : [])) : [];
  const unplaced = marks.filter(({ label, kind }) => kind === "evidence" && !placed.some((it) => it.label === label));
  return { place: message.place, body: bodyFacts(message.body), excerpt, unplaced: unplaced.map(({ label }) => label) };
}
