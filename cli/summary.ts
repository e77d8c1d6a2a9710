import type { Session } from "../lib/engine/session";
import { redactionOf } from "../lib/share/material";
import { counted, formatCount } from "../lib/text/format";
import type { Status } from "./status";

/** What was removed and what was checked. It names kinds, never values. */
export function summarise(session: Session, status: Status): void {
  const redaction = redactionOf(session);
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
