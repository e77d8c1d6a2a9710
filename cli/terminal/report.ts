import type { Finding, Severity } from "../../lib/rules/rule";
import { uncheckedRules } from "../../lib/rules/unchecked";
import type { ChecklistItem } from "../../lib/run/checklist";
import { describeJudgement, describePlace, describeRuns, describeUnchecked, firstOf } from "../../lib/share/describe";
import { counted, formatCount } from "../../lib/words";
import { callLine, resourcesText } from "./resources";
import type { Style } from "./screen";
import { listed, type View } from "./view";

const SEVERITY_STYLES: Record<Severity, Style> = { error: "red", warning: "yellow", info: "cyan" };
const STATE_STYLES: Record<ChecklistItem["state"], Style> = {
  present: "green",
  partial: "yellow",
  missing: "red",
  ask: "dim",
};
const LABEL_WIDTH = 12;
const STATE_WIDTH = 9;

/** What the triage screen shows, for a terminal. */
export async function* reportText(view: View): AsyncIterable<string> {
  yield* overviewText(view);
  yield* findingsText(view);
  yield* resourcesText(view);
  if (view.verbose && view.report.exchanges.length > 0) {
    yield view.screen.heading("Requests");
    for (const row of view.report.exchanges) yield callLine(view, row, 2);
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
  for (const { tfsift, profile, note } of bundles) {
    yield screen.line(0, `A bundle made with tfsift ${tfsift}, ${profile} profile`);
    if (note) yield screen.paragraph(0, note, ["bold", "The reporter's note: "]);
  }
  for (const { message, command } of overview.notices) {
    yield `\n${screen.paragraph(0, message, ["yellow", "Note: "])}`;
    if (command) yield screen.line(6, ["cyan", command]);
  }
}

function* findingsText(view: View): Generator<string> {
  const { screen } = view;
  const { findings, overview } = view.report;
  const unchecked = uncheckedRules(overview, findings);
  yield screen.heading("Findings");
  if (findings.length === 0) {
    yield screen.line(2, unchecked.length > 0 ? "None, from the rules that could be checked." : "None.");
  }
  yield* listed(view, findings, { limit: 20, indent: 2 }, (_, index) => [...findingText(view, index)].join(""));
  if (findings.length > 0 && unchecked.length > 0) yield "\n";
  for (const sentence of describeUnchecked(unchecked)) yield screen.paragraph(2, sentence);
  if (view.verbose && unchecked.length > 0) yield screen.paragraph(4, unchecked.map(({ rule }) => rule).join(", "));
}

function* findingText(view: View, index: number): Generator<string> {
  const { screen, names, verbose, report } = view;
  const finding: Finding = report.findings[index];
  const { severity, rule, message, cause, workaround, resources, evidence, story } = finding;
  const root = report.findings.findIndex((other) => other.story === story);
  const fact = (label: string, text: string): string => screen.paragraph(5, text, ["dim", label.padEnd(LABEL_WIDTH)]);

  if (index > 0) yield "\n";
  yield screen.line(
    0,
    `${String(index + 1).padStart(3)}. `,
    [SEVERITY_STYLES[severity], severity],
    ["bold", ` ${rule}`],
    ["dim", root < index ? ` (same cause as ${root + 1})` : ""],
  );
  yield screen.paragraph(5, message);
  if (resources.length > 0) yield fact("Resources", (verbose ? resources : firstOf(resources, 3)).join(", "));
  yield fact("Judgement", describeJudgement(finding));
  yield fact("Cause", cause);
  yield fact("Workaround", workaround);
  yield* listed(view, evidence, { limit: 5, indent: 5 + LABEL_WIDTH }, (it, position) =>
    fact(position === 0 ? "Evidence" : "", `${describePlace(it, names)}: ${it.label}`),
  );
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
