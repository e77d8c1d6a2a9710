import type { Session } from "../lib/engine/session";
import { redactionOf } from "../lib/share/material";
import { markedWords, reviewNote } from "../lib/share/note";
import { counted, formatCount } from "../lib/text/format";
import type { Status } from "./status";

/** Nothing but the user's eye can tell whether these are private. */
export async function warnOfNote(session: Session, note: string | undefined, status: Status): Promise<void> {
  const words = note ? markedWords(await reviewNote(session, note)) : [];
  if (words.length > 0) status.note(`Only your note holds these words, and they stay in it: ${words.join(", ")}`);
}

/** What was removed and what was checked. It names kinds, never values. */
export async function summarise(session: Session, status: Status): Promise<void> {
  const redaction = redactionOf(session);
  if (!status.quiet && redaction.review.needsCounting()) await redaction.review.tally();
  const { profile, removed, kinds } = redaction.summary();
  const lines = session.inputs.reduce((sum, input) => sum + input.lines, 0);
  const found = kinds.filter((kind) => kind.removed > 0);
  const counts = found.map((kind) => `${kind.label} ${formatCount(kind.removed)}`).join(", ");
  status.note(
    `removed ${counted(removed, "value")} from ${counted(lines, "line")} (${profile} profile)${counts && `: ${counts}`}`,
  );
  status.note(redaction.checkScope().text);
  if (found.some(({ credential }) => credential)) {
    status.note("If the raw log was ever shared, rotate the credentials in it.");
  }
}
