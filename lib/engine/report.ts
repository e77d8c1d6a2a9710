import { distinct } from "../base/lists";
import { type LoggedChange, loggedChangesOf } from "../model/changes/logged-changes";
import { unplannedChangesOf } from "../model/changes/rebuilt";
import { resourcesNamedBy } from "../model/run/named-resources";
import { failureOf, type RunFailure } from "../model/run/outcome";
import { durationOf, type Overview, overviewOf } from "../model/run/overview";
import type { Diagnostic, Picture, Run } from "../model/run/picture";
import { type TimedStep, timedRunOf } from "../model/timeline/tasks";
import type { KnownIssue } from "../packs/pack";
import type { Exchange, HttpMessage } from "../parse/http/exchange";
import { editsOf } from "../parse/plan/attributes";
import type { Plan, ResourceChange } from "../parse/plan/plan";
import type { Finding } from "../rules/rule";
import type { Place } from "../source/source";
import type { Analysis } from "./analysis";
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

export type MessageRow = Pick<HttpMessage, "place" | "time">;

export interface ExchangeRow extends Omit<Exchange, "request" | "response" | "rpcId"> {
  request: MessageRow;
  response: MessageRow | undefined;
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

/** The whole analysis as plain data: positions, but no bodies and no plan trees. Indices count across all parts. */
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

/** What a part has to say about its own lines, numbered from 0. */
export function reportOf({ picture: whole, findings }: Analysis, own: readonly Place[]): Report {
  const picture = narrow(whole, own);
  const runNumbers = new Map(picture.runs.map(({ index }, number) => [index, number]));
  const exchangeNumbers = new Map(picture.exchanges.map(({ index }, number) => [index, number]));
  const runNumber = (run: number): number => runNumbers.get(run) ?? 0;
  const runOfPlan = new Map(picture.runs.flatMap(({ plans, index }) => plans.map((plan) => [plan, index] as const)));
  const unplanned = new Set(unplannedChangesOf(whole));
  return {
    overview: overviewOf(picture),
    runs: picture.runs.map(runRow),
    exchanges: picture.exchanges.map((exchange, index) => {
      const { series, run } = exchange;
      const renumbered = series && { ...series, first: exchangeNumbers.get(series.first) ?? index };
      return exchangeRow(exchange, index, runNumber(run), renumbered);
    }),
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

/** Field by field: a copy made with `...` is many times slower, and leaves an object that is slow to read. */
function exchangeRow(exchange: Exchange, index: number, run: number, series: Exchange["series"]): ExchangeRow {
  return {
    index,
    run,
    series,
    dialect: exchange.dialect,
    method: exchange.method,
    url: exchange.url,
    host: exchange.host,
    path: exchange.path,
    query: exchange.query,
    operation: exchange.operation,
    intent: exchange.intent,
    status: exchange.status,
    request: messageRow(exchange.request),
    response: exchange.response && messageRow(exchange.response),
    pairing: exchange.pairing,
    unit: exchange.unit,
    provider: exchange.provider,
    rpc: exchange.rpc,
    resourceType: exchange.resourceType,
    pasted: exchange.pasted,
    resource: exchange.resource,
  };
}

function messageRow({ place, time }: HttpMessage): MessageRow {
  return { place, time };
}

function changeRow(change: ResourceChange): ChangeRow {
  const { address, type, action, place } = change;
  if (action !== "update" && action !== "replace") return { address, type, action, place };
  return { address, type, action, place, edited: distinct(editsOf(change).map(({ name }) => name)) };
}
