import type { Report } from "../../engine/report";
import type { ChecklistItem } from "../../model/checklist/item";
import { uncheckedRules } from "../../rules/unchecked";
import type { Source } from "../../source/source";
import { counted } from "../../text/format";
import { clip } from "../clip";
import { describeRuns, describeUnchecked } from "../describe";
import { knownIssueMarkdown } from "../known-issues";
import { causeOf } from "../runs";
import { findingMarkdown, sentence } from "./finding";
import { blocks, bullets, code } from "./syntax";

const FINDINGS_LISTED = 5;
const SUMMARY_CHARS = 300;

/** A maintainer's answer to the reporter: what the log shows, and what is still needed. */
export function replyMarkdown(report: Report, sources: readonly Source[]): string {
  const { overview, findings, knownIssues } = report;
  const cause = causeOf(report);
  const alarms = findings.filter(({ severity }) => severity !== "info");
  const wanted = overview.checklist.filter(
    ({ state, linked }) => !linked && (state === "ask" ? alarms.length === 0 : state !== "present"),
  );
  const more = alarms.length - FINDINGS_LISTED;
  return `${blocks(
    "Thank you for the report. This is what it shows:",
    bullets(describeRuns(overview).map(sentence)),
    cause && `${sentence(cause.heading)}: ${code(clip(cause.summary, SUMMARY_CHARS))}. ${sentence(cause.meaning)}`,
    ...alarms.slice(0, FINDINGS_LISTED).map((_, index) => findingMarkdown(alarms, index, sources)),
    more > 0 && `And ${counted(more, "more finding")}.`,
    ...knownIssues.map(knownIssueMarkdown),
    alarms.length + knownIssues.length === 0 &&
      "It matches none of the known kinds of provider bug that could be checked.",
    describeUnchecked(uncheckedRules(overview, findings)).map(sentence).join(" "),
    wanted.length > 0 && "To go further, we need a little more:",
    bullets(wanted.map(requestOf)),
    wanted.some(({ command }) => command?.includes("TF_LOG")) &&
      "A debug log holds credentials. Pass it through tfsift, in the browser or with `tfsift redact`, before you attach it.",
  )}\n`;
}

function requestOf({ label, detail, command }: ChecklistItem): string {
  return `**${sentence(label)}.** ${sentence(detail)}${command ? ` Run: ${code(command)}` : ""}`;
}
