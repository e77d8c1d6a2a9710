import type { ExchangeRow } from "../engine/exchange-rows";
import type { KnownIssueMatch, Report, RunRow } from "../engine/report";
import { timelineOfRun } from "../engine/timelines";
import type { LoggedChange } from "../model/changes/logged-changes";
import { spellValue } from "../model/changes/new-values";
import type { ChecklistItem } from "../model/checklist/item";
import type { Notice } from "../model/checklist/notices";
import type { ProviderVersion, Run, Step, TestResult, Tool } from "../model/run/picture";
import { ACTIVITIES, type Activity } from "../model/timeline/shares";
import type { Link, PhaseSpan, Timeline } from "../model/timeline/timeline";
import type { Action } from "../parse/plan/plan";
import type { Confidence } from "../rules/confidence";
import type { Fault, Finding, Severity } from "../rules/rule";
import { uncheckedRules } from "../rules/unchecked";
import type { Place } from "../source/source";
import { printable } from "./printable";

// Programs rely on these shapes. A field may be added; to change or remove one is a new format.
const JSON_FORMAT = 1;

/** `input` counts the command's arguments from 0. */
export interface JsonPlace extends Place {
  /** Only where that argument is an archive of several files: which of them, counted from 0. */
  entry?: number;
}

export interface JsonExchange {
  method: string;
  url: string;
  status: number | null;
  resource: string | null;
  provider: string | null;
  operation: string | null;
  pairing: string | null;
  request: JsonPlace;
  response: JsonPlace | null;
}

export interface JsonFinding {
  rule: string;
  severity: Severity;
  confidence: Confidence;
  doubts: string[];
  fault: Fault;
  resources: string[];
  attributes: string[];
  message: string;
  cause: string;
  workaround: string;
  story: number;
  evidence: (JsonPlace & { label: string })[];
}

export interface JsonKnownIssue {
  pack: string;
  title: string;
  link: string;
  workaround: string | null;
  fixedIn: string | null;
  provider: string;
  version: string | null;
  /** Into `findings`. */
  findings: number[];
  resources: string[];
  evidence: JsonPlace[];
}

export interface JsonRun extends JsonPlace {
  command: string | null;
  outcome: Run["outcome"];
  /** In milliseconds. */
  duration: number | null;
  error: string | null;
  unit: string | null;
  tests: { name: string; result: TestResult["result"]; duration: number | null; error: string | null }[];
  time: JsonTime | null;
}

/** Where a run's time went, in milliseconds. */
export interface JsonTime {
  spent: { on: Activity; duration: number }[];
  phases: { name: PhaseSpan["name"]; duration: number }[];
  resources: { address: string; duration: number | null }[];
  chain: Link[];
}

export interface JsonApplied {
  address: string;
  action: Action;
  outcome: Step["outcome"];
  /** Into `runs`. */
  run: number;
  /** Values that Terraform says were saved otherwise than planned, spelled as JSON. */
  rewritten: { attribute: string; planned: string; saved: string }[];
}

export interface JsonReport {
  format: typeof JSON_FORMAT;
  tool: Tool | null;
  providers: ProviderVersion[];
  platform: string | null;
  commands: string[];
  outcome: Run["outcome"];
  runs: JsonRun[];
  slice: boolean;
  checklist: ChecklistItem[];
  notices: Notice[];
  unchecked: { rule: string; reason: string }[];
  exchanges: JsonExchange[];
  plans: { changes: { address: string; action: Action }[] }[];
  applied: JsonApplied[];
  findings: JsonFinding[];
  knownIssues: JsonKnownIssue[];
}

type Locate = (place: Place) => JsonPlace;

/** `inputs` tells for each input which argument it came from. */
export function jsonReport(report: Report, inputs: readonly { file: number }[]): JsonReport {
  const { overview, runs, exchanges, plans, loggedChanges, findings } = report;
  const locate = locator(inputs.map(({ file }) => file));
  return {
    format: JSON_FORMAT,
    tool: overview.tool ?? null,
    providers: overview.providers,
    platform: overview.platform ?? null,
    commands: overview.commands,
    outcome: overview.outcome,
    runs: runs.map((run) => jsonRun(run, timelineOfRun(report, run.index), locate)),
    slice: overview.slice,
    checklist: overview.checklist,
    notices: overview.notices,
    unchecked: uncheckedRules(overview, findings).map(({ rule, reason }) => ({ rule, reason })),
    exchanges: exchanges.map((exchange) => jsonExchange(exchange, locate)),
    // A scrap of a diff without a header has no address, so it is no change that a program could act on.
    plans: plans.map(({ changes }) => ({
      changes: changes.filter(({ address }) => address !== "").map(({ address, action }) => ({ address, action })),
    })),
    applied: loggedChanges.filter(({ drift }) => !drift).map(jsonApplied),
    findings: findings.map((finding) => jsonFinding(finding, locate)),
    knownIssues: report.knownIssues.map((issue) => jsonKnownIssue(issue, locate)),
  };
}

/** One item of a list a line, in pieces: the whole may be longer than a string can be. */
export function* jsonText(report: object): Generator<string> {
  const spell = (value: unknown): string => printable(JSON.stringify(value));
  for (const [position, [key, value]] of Object.entries(report).entries()) {
    yield `${position === 0 ? "{" : ","}\n  "${key}": `;
    if (!Array.isArray(value) || typeof value[0] !== "object") yield spell(value);
    else {
      for (const [index, item] of value.entries()) yield `${index === 0 ? "[" : ","}\n    ${spell(item)}`;
      yield "\n  ]";
    }
  }
  yield "\n}\n";
}

/** For the final check: a line's number or a duration may well equal an id that was removed. */
export function withoutOwnNumbers(json: string): string {
  return json.replace(
    /"lines":\[\d+,\d+\]|"(?:duration|run|rank|count|calls|changes|good|bad)":\d+|"findings":\[[\d,]+\]/g,
    "",
  );
}

export function locator(files: readonly number[]): Locate {
  const origins = files.map((file, input) =>
    files.indexOf(file) === files.lastIndexOf(file)
      ? { input: file }
      : { input: file, entry: input - files.indexOf(file) },
  );
  return ({ input, lines }) => ({ ...origins[input], lines });
}

function jsonRun(
  { command, outcome, duration, failure, unit, tests, place }: RunRow,
  timeline: Timeline | undefined,
  locate: Locate,
): JsonRun {
  return {
    command: command ?? null,
    outcome,
    duration: duration ?? null,
    error: failure?.summary ?? null,
    unit: unit || null,
    tests: tests.map((it) => ({
      name: it.name,
      result: it.result,
      duration: it.duration ?? null,
      error: it.error ?? null,
    })),
    time: timeline ? jsonTime(timeline) : null,
    ...locate(place),
  };
}

function jsonTime({ spent, phases, lanes, chain }: Timeline): JsonTime {
  return {
    spent: ACTIVITIES.map((on) => ({ on, duration: spent[on] })),
    phases: phases.map(({ name, start, end }) => ({ name, duration: end - start })),
    resources: lanes.flatMap(({ kind, name, busy }) =>
      kind === "resource" ? { address: name, duration: busy ?? null } : [],
    ),
    chain,
  };
}

function jsonApplied({ address, action, outcome, run, newValues }: LoggedChange): JsonApplied {
  const rewritten = newValues.flatMap(({ attribute, values }) =>
    values ? { attribute, planned: spellValue(values.expected), saved: spellValue(values.actual) } : [],
  );
  return { address, action, outcome, run, rewritten };
}

function jsonExchange(row: ExchangeRow, locate: Locate): JsonExchange {
  return {
    method: row.method,
    url: row.url,
    status: row.status,
    resource: row.resource?.address ?? null,
    provider: row.provider ?? null,
    operation: row.operation ?? null,
    pairing: row.pairing ?? null,
    request: locate(row.request.place),
    response: row.response ? locate(row.response.place) : null,
  };
}

function packFields({
  pack,
  title,
  link,
  workaround,
  fixedIn,
}: KnownIssueMatch): Pick<JsonKnownIssue, "pack" | "title" | "link" | "workaround" | "fixedIn"> {
  return { pack, title, link, workaround: workaround ?? null, fixedIn: fixedIn ?? null };
}

/** The stretch of the JSON that holds a pack's own words. */
export function packJson(issue: KnownIssueMatch): string {
  return printable(JSON.stringify(packFields(issue))).slice(0, -1);
}

function jsonKnownIssue(issue: KnownIssueMatch, locate: Locate): JsonKnownIssue {
  const { provider, version, findings, resources, evidence } = issue;
  return { ...packFields(issue), provider, version, findings, resources, evidence: evidence.map(locate) };
}

function jsonFinding(finding: Finding, locate: Locate): JsonFinding {
  const { rule, severity, confidence, doubts, fault, resources, attributes, message, cause, workaround, story } =
    finding;
  const evidence = finding.evidence.map((it) => ({ ...locate(it), label: it.label }));
  return {
    rule,
    severity,
    confidence,
    doubts,
    fault,
    resources,
    attributes,
    message,
    cause,
    workaround,
    story,
    evidence,
  };
}
