import { groupBy } from "../lib/base/group";
import type { Session } from "../lib/engine/session";
import { redactionOf } from "../lib/share/material";
import { markedWords, reviewNote } from "../lib/share/note";
import { printable } from "../lib/share/printable";
import { counted, formatCount } from "../lib/text/format";
import type { Status } from "./status";

const MOST_SPARED = 20;

/** Nothing but the user's eye can tell whether these are private. */
export async function warnOfNote(session: Session, note: string | undefined, status: Status): Promise<void> {
  const words = note ? markedWords(await reviewNote(session, note)) : [];
  if (words.length > 0) status.note(`Only your note holds these words, and they stay in it: ${words.join(", ")}`);
}

export async function warnOfSpared(session: Session, status: Status): Promise<void> {
  if (status.quiet) return;
  for (const [pack, values] of groupBy(await redactionOf(session).review.spared(), ({ pack }) => pack)) {
    const texts = values.slice(0, MOST_SPARED).map(({ text }) => printable(text));
    const more = values.length > MOST_SPARED ? ", …" : "";
    status.note(`The pack ${pack} spared ${counted(values.length, "value")}: ${texts.join(", ")}${more}`);
  }
}

/** What was removed and what was checked. It names no value that was removed. */
export async function summarise(session: Session, status: Status): Promise<void> {
  const redaction = redactionOf(session);
  if (!status.quiet) await redaction.review.complete();
  const { profile, removed, kinds } = redaction.summary();
  const lines = session.inputs.reduce((sum, input) => sum + input.lines, 0);
  const found = kinds.filter((kind) => kind.removed > 0);
  const counts = found.map((kind) => `${kind.label} ${formatCount(kind.removed)}`).join(", ");
  status.note(
    `removed ${counted(removed, "value")} from ${counted(lines, "line")} (${profile} profile)${counts && `: ${counts}`}`,
  );
  await warnOfSpared(session, status);
  status.note(redaction.checkScope().text);
  if (found.some(({ credential }) => credential)) {
    status.note("If the raw log was ever shared, rotate the credentials in it.");
  }
}
