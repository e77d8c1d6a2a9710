import type { ChecklistItem } from "../../lib/model/checklist/item";
import type { Finding, Severity } from "../../lib/rules/rule";
import { uncheckedRules } from "../../lib/rules/unchecked";
import { clip } from "../../lib/share/clip";
import {
  describeEvidence,
  describeJudgement,
  describePlace,
  describeRuns,
  describeUnchecked,
  firstOf,
  newResources,
  rootOf,
} from "../../lib/share/describe";
import { distinctErrors } from "../../lib/share/highlights";
import { overlaps } from "../../lib/share/places";
import { causeOf, isAboutRun } from "../../lib/share/runs";
import type { Place } from "../../lib/source/source";
import { counted, formatCount } from "../../lib/text/format";
import { knownIssuesText } from "./known-issues";
import { callLine, resourcesText } from "./resources";
import { causeText, runsText } from "./runs";
import type { Style } from "./screen";
import { timeText } from "./time";
import { listed, ofRun, type View } from "./view";

const SEVERITY_STYLES: Record<Severity, Style> = { error: "red", warning: "yellow", info: "cyan" };
const STATE_STYLES: Record<ChecklistItem["state"], Style> = {
  present: "green",
  partial: "yellow",
  missing: "red",
  ask: "dim",
};
const LABEL_WIDTH = 12;
const STATE_WIDTH = 9;
const PLACES_LISTED = 3;
const ERROR_CHARS = 600;

/** What the triage screen shows, for a terminal. */
export async function* reportText(view: View): AsyncIterable<string> {
  yield* overviewText(view);
  yield* runsText(view);
  yield* causeText(view);
  yield* findingsText(view);
  yield* knownIssuesText(view);
  yield* errorsText(view);
  yield* resourcesText(view);
  yield* timeText(view);
  if (view.verbose && view.report.exchanges.length > 0) {
    yield view.screen.heading("Requests");
    for (const row of ofRun(view, view.report.exchanges)) yield callLine(view, row, 2);
  }
  yield* checklistText(view);
}

function* overviewText({ report: { overview, exchanges, plans }, bundles, screen }: View): Generator<string> {
  const [tool, ...others] = describeRuns(overview);
  yield screen.line(0, ["bold", tool]);
  for (const line of others) yield screen.line(0, line);
  const unread = overview.linesNotUnderstood;
  const lines = counted(overview.lines, "line") + (unread > 0 ? ` (${formatCount(unread)} not understood)` : "");
  yield screen.line(0, `${lines}, ${counted(exchanges.length, "request")}, ${counted(plans.length, "plan")}`);
  for (const { tfsift, profile, note, repro } of bundles) {
    yield screen.line(0, `A bundle made with tfsift ${tfsift}, ${profile} profile`);
    if (repro) yield screen.line(0, "It holds a reproduction, which tfsift replay runs.");
    if (note) yield screen.paragraph(0, note, ["bold", "The reporter's note: "]);
  }
  for (const { message, command } of overview.notices) {
    yield `\n${screen.paragraph(0, message, ["yellow", "Note: "])}`;
    if (command) yield screen.line(6, ["cyan", command]);
  }
}

export function* findingsText(view: View): Generator<string> {
  const { screen, run } = view;
  const { findings, overview } = view.report;
  const own = [...findings.keys()].filter((index) => !run || isAboutRun(findings[index], run));
  const unchecked = uncheckedRules(overview, findings);
  yield screen.heading(run ? `Findings in run ${run.index + 1}` : "Findings");
  if (own.length === 0) {
    yield screen.line(2, unchecked.length > 0 ? "None, from the rules that could be checked." : "None.");
  }
  yield* listed(view, own, { limit: 20, indent: 2 }, (index, position) =>
    [position > 0 ? "\n" : "", ...findingText(view, index)].join(""),
  );
  if (own.length > 0 && unchecked.length > 0) yield "\n";
  for (const sentence of describeUnchecked(unchecked)) yield screen.paragraph(2, sentence);
  if (view.verbose && unchecked.length > 0) yield screen.paragraph(4, unchecked.map(({ rule }) => rule).join(", "));
}

function* findingText(view: View, index: number): Generator<string> {
  const { screen, names, verbose, report } = view;
  const finding: Finding = report.findings[index];
  const { severity, rule, message, cause, workaround } = finding;
  const root = rootOf(report.findings, index);
  const resources = newResources(report.findings, index);
  const evidence = describeEvidence(finding.evidence, names, verbose ? Number.POSITIVE_INFINITY : PLACES_LISTED);
  const fact = (label: string, text: string): string => screen.paragraph(5, text, ["dim", label.padEnd(LABEL_WIDTH)]);

  yield screen.line(
    0,
    `${String(index + 1).padStart(3)}. `,
    [SEVERITY_STYLES[severity], severity],
    ["bold", ` ${rule}`],
    ["dim", root === undefined ? "" : ` (same cause as ${root + 1})`],
  );
  yield screen.paragraph(5, message);
  if (resources.length > 0) yield fact("Resources", (verbose ? resources : firstOf(resources, 3)).join(", "));
  yield fact("Judgement", describeJudgement(finding));
  yield fact("Cause", cause);
  yield fact("Workaround", workaround);
  yield* listed(view, evidence, { limit: 5, indent: 5 + LABEL_WIDTH }, (it, position) =>
    fact(position === 0 ? "Evidence" : "", it),
  );
}

/** Those that no finding cites, and that are not the cause above. */
function* errorsText(view: View): Generator<string> {
  const { screen, names, report } = view;
  const told = [
    ...report.findings.flatMap((finding) => finding.evidence),
    ...(causeOf(report, view.run?.index)?.places ?? []),
  ];
  const isTold = (place: Place): boolean => told.some((it) => overlaps(it, place));
  const diagnostics = ofRun(view, report.diagnostics);
  const errors = distinctErrors({ ...report, diagnostics }).filter(({ places }) => !places.some(isTold));
  const followCancel = errors.every(({ run }) => report.runs[run].outcome === "cancelled" && !report.runs[run].failure);
  if (errors.length > 0)
    yield screen.heading(followCancel ? "Errors after the cancellation" : told.length > 0 ? "Other errors" : "Errors");
  yield* listed(view, errors, { limit: 5, indent: 2 }, ({ summary, detail, address, places }, index) => {
    const where = `${address ? `${address}, ` : ""}${describePlace(places[places.length - 1], names)}`;
    const text = clip(`${summary}${detail && `: ${detail}`}`.replace(/\s+/g, " "), ERROR_CHARS);
    return `${index > 0 ? "\n" : ""}${screen.paragraph(2, text, ["red", "Error: "])}${screen.line(9, ["dim", where])}`;
  });
}

function* checklistText({ report, screen, verbose }: View): Generator<string> {
  yield screen.heading("Completeness");
  for (const { state, label, detail, command } of report.overview.checklist) {
    if (state === "ask" && !verbose) continue;
    const text = state === "present" ? label : `${label}. ${detail}`;
    yield screen.paragraph(2, text, [STATE_STYLES[state], state.padEnd(STATE_WIDTH)]);
    if (command) yield screen.line(2 + STATE_WIDTH, ["cyan", command]);
  }
}
