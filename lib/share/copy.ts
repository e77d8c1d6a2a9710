// Markdown for the clipboard. It leaves the machine like any export, so it passes the same final check.

import { Problem } from "../base/errors";
import type { Session } from "../engine/session";
import { knownIssueMarkdown, withoutPackText } from "./known-issues";
import { findingMarkdown } from "./markdown/finding";
import { replyMarkdown } from "./markdown/reply";
import { wholeMaterial } from "./material";

/** `index` is into `Report.findings`. */
export async function copyFinding(session: Session, index: number): Promise<string> {
  const finding = (await session.analyse()).findings[index];
  if (!finding) throw new Problem("bad-request", "That finding is no longer there. Choose it again.");
  const { sources, redaction } = wholeMaterial(session);
  const text = `${findingMarkdown([finding], 0, sources)}\n`;
  redaction.check(text);
  return text;
}

export async function copyReply(session: Session): Promise<string> {
  const report = await session.analyse();
  const { sources, redaction } = wholeMaterial(session);
  const text = replyMarkdown(report, sources);
  redaction.check(withoutPackText(text, report.knownIssues.map(knownIssueMarkdown)));
  return text;
}
