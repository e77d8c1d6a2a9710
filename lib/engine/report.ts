import { distinct } from "../base/lists";
import { type LoggedChange, loggedChangesOf } from "../model/changes/logged-changes";
import { unplannedChangesOf } from "../model/changes/rebuilt";
import { resourcesNamedBy } from "../model/run/named-resources";
import { failureOf, type RunFailure } from "../model/run/outcome";
import { durationOf, type Overview, overviewOf } from "../model/run/overview";
import type { Diagnostic, Picture, Run } from "../model/run/picture";
import { type TimedStep, timedRunOf } from "../model/timeline/tasks";
import type { KnownIssue } from "../packs/pack";
import { editsOf } from "../parse/plan/attributes";
import type { Plan, ResourceChange } from "../parse/plan/plan";
import type { Finding } from "../rules/rule";
import type { Place } from "../source/source";
import type { Analysis } from "./analysis";
import { type ExchangeRow, type ExchangeTable, rowsOf, tableOf } from "./exchange-rows";
import { startsWithin } from "./parts";

/** A pack's known issue that the inputs show. It adds to findings, and is never one itself. Plain data. */
export interface KnownIssueMatch extends Pick<KnownIssue, "title" | "link" | "workaround" | "fixedIn"> {
  pack: string;
  provider: string;
  /** Null if the inputs do not tell, and then the match is by the symptoms alone. */
  version: string | null;
  /** Into the report's findings. */
  findings: number[];
  resources: string[];
  evidence: Place[];
}

export interface ChangeRow extends Pick<ResourceChange, "address" | "type" | "action" | "place"> {
  /** The attributes that an update or a replacement changes. */
  edited?: string[];
}

export interface PlanRow extends Pick<Plan, "place" | "unit"> {
  run: number;
  changes: ChangeRow[];
  drift: ChangeRow[];
}

export interface LoggedChangeRow extends LoggedChange {
  /** A plan in the input shows it too. */
  planned: boolean;
}

export interface RunRow
  extends Pick<
    Run,
    "index" | "place" | "output" | "unit" | "tool" | "command" | "phases" | "outcome" | "printed" | "tests"
  > {
  /** In milliseconds. */
  duration: number | undefined;
  failure: RunFailure | undefined;
  /** Every resource that it names. */
  resources: string[];
  startTime: number | undefined;
  providerStarts: Run["providerStarts"];
  /** The steps that a timeline can place: writes, and reads that are said to have taken time. */
  timedSteps: readonly TimedStep[];
}

/** The whole analysis: positions, but no bodies and no plan trees. Indices count across all parts. */
export interface Report {
  overview: Overview;
  runs: RunRow[];
  exchanges: ExchangeRow[];
  plans: PlanRow[];
  /** What the logs show being applied or drifting, plan or no plan. */
  loggedChanges: LoggedChangeRow[];
  diagnostics: Diagnostic[];
  findings: Finding[];
  /** Only the report of a whole session has any. */
  knownIssues: KnownIssueMatch[];
}

/** The report of one part, as plain data. */
export interface PartReport extends Omit<Report, "exchanges"> {
  exchanges: ExchangeTable;
}

/** For an analysis that was made in one part. */
export function reportOf(analysis: Analysis, own: readonly Place[]): Report {
  const part = partReportOf(analysis, own);
  return { ...part, exchanges: rowsOf(part.exchanges, { exchanges: 0, runs: 0 }) };
}

/** What a part has to say about its own lines, numbered from 0. */
export function partReportOf({ picture: whole, findings }: Analysis, own: readonly Place[]): PartReport {
  const picture = narrow(whole, own);
  const runNumbers = new Map(picture.runs.map(({ index }, number) => [index, number]));
  const runNumber = (run: number): number => runNumbers.get(run) ?? 0;
  const runOfPlan = new Map(picture.runs.flatMap(({ plans, index }) => plans.map((plan) => [plan, index] as const)));
  const unplanned = new Set(unplannedChangesOf(whole));
  return {
    overview: overviewOf(picture),
    runs: picture.runs.map(runRow),
    exchanges: tableOf(picture.exchanges, runNumber),
    plans: picture.plans.map((plan) => {
      const { place, unit, changes, drift } = plan;
      return {
        place,
        unit,
        run: runNumber(runOfPlan.get(plan) ?? 0),
        changes: changes.map(changeRow),
        drift: drift.map(changeRow),
      };
    }),
    loggedChanges: loggedChangesOf(whole)
      .filter(({ run }) => runNumbers.has(run))
      .map((change) => ({ ...change, run: runNumber(change.run), planned: !unplanned.has(change) })),
    diagnostics: picture.diagnostics.map((diagnostic) => ({ ...diagnostic, run: runNumber(diagnostic.run) })),
    findings,
    knownIssues: [],
  };
}

function narrow(picture: Picture, own: readonly Place[]): Picture {
  const isOwn = ({ place }: { place: Place }): boolean => startsWithin(own, place);
  return {
    ...picture,
    runs: picture.runs.filter(isOwn),
    exchanges: picture.exchanges.filter(({ request }) => isOwn(request)),
    plans: picture.plans.filter(isOwn),
    steps: picture.steps.filter(isOwn),
    diagnostics: picture.diagnostics.filter(({ places }) => startsWithin(own, places[0])),
  };
}

function runRow(run: Run, index: number): RunRow {
  const { place, output, unit, tool, command, phases, outcome, printed, tests } = run;
  const facts = { index, place, output, unit, tool, command, phases, outcome, printed, tests };
  return {
    ...facts,
    duration: durationOf(run),
    failure: failureOf(run),
    resources: resourcesNamedBy(run),
    startTime: run.startTime,
    providerStarts: run.providerStarts,
    timedSteps: timedRunOf(run).timedSteps,
  };
}

function changeRow(change: ResourceChange): ChangeRow {
  const { address, type, action, place } = change;
  if (action !== "update" && action !== "replace") return { address, type, action, place };
  return { address, type, action, place, edited: distinct(editsOf(change).map(({ name }) => name)) };
}
