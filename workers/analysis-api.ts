import type { Report } from "../lib/engine/report";
import type { Session } from "../lib/engine/session";
import type { Interval } from "../lib/model/timeline/tasks";
import { copyFinding, copyReply } from "../lib/share/copy";
import type { RedactedSource } from "../lib/source/source";
import type { ListState } from "../lib/views/lists/job";
import { type LineOwners, lineOwners } from "../lib/views/log/line-owners";
import type { LogFilter } from "../lib/views/log/log-filter";
import { filterScope, type LogFacets, logFacets } from "../lib/views/log/log-scope";
import type { Hit } from "../lib/views/log/log-search";
import { type LogRow, LogView } from "../lib/views/log/log-view";
import type { MessageRef } from "../lib/views/report/catalog";
import { type FindingFilter, type FindingList, listFindings } from "../lib/views/report/finding-list";
import { ReportViews } from "../lib/views/report-views";
import type { DifferenceRow, DifferenceSummary } from "../lib/views/requests/bodies/body-difference";
import type { BodyRow, BodyShape, FieldMark, Folding } from "../lib/views/requests/bodies/body-view";
import { type ExchangeDetail, exchangeDetail } from "../lib/views/requests/exchange-detail";
import type { RequestFilter, RequestSort } from "../lib/views/requests/request-query";
import type { RequestFacets, RequestRow } from "../lib/views/requests/requests-view";
import type { TimeSpent } from "../lib/views/requests/time-spent";
import type { Search } from "../lib/views/text/pattern";
import type { Mark, TextPage } from "../lib/views/text/text";
import type { LaneRow, SpanRow, TimelineSummary } from "../lib/views/timeline/timeline-view";
import type { DiffKind } from "../lib/views/triage/diff/diff-kind";
import { type MessageExcerpt, messageExcerpt } from "../lib/views/triage/evidence/message-excerpt";
import type { Choice } from "../lib/views/triage/focus";
import type { ResourceFilter, ResourceList, ResourceRow } from "../lib/views/triage/resource-list";
import { type RunItem, runItems } from "../lib/views/triage/run-list";
import { type Summary, summaryOf } from "../lib/views/triage/summary";
import type { Diagnosis, Focus } from "../lib/views/triage/triage-view";

/**
 * The questions of the Triage, Requests, Log and Timeline screens. Each names all that its answer depends on, so the worker
 * keeps no state of the page's, only caches. A `ListState` is asked for again and again until it is done.
 */
export interface AnalysisApi {
  triageSummary(): Promise<Summary>;
  runList(): Promise<RunItem[]>;
  /** A `run` of null stands for all runs. */
  findingList(run: number | null, filter: FindingFilter, limit: number): Promise<FindingList>;
  judgeResources(run: number | null): Promise<Record<DiffKind, number>>;
  /** `judged`, like `count` below, only makes the page ask again when the list has changed. */
  resourceList(
    run: number | null,
    filter: ResourceFilter,
    resource: number | null,
    judged: boolean,
  ): Promise<ResourceList>;
  resourceRows(run: number | null, filter: ResourceFilter, from: number, to: number): Promise<ResourceRow[]>;
  triageDiagnosis(choice: Choice): Promise<Diagnosis>;
  triageFocus(choice: Choice): Promise<Focus>;
  messageExcerpt(of: MessageRef, marks: FieldMark[]): Promise<MessageExcerpt | null>;
  copyFinding(finding: number): Promise<string>;
  copyReply(): Promise<string>;

  requestFacets(): Promise<RequestFacets>;
  filterRequests(filter: RequestFilter): Promise<ListState>;
  requestRows(filter: RequestFilter, sort: RequestSort, from: number, to: number): Promise<RequestRow[]>;
  requestRowOf(filter: RequestFilter, sort: RequestSort, exchange: number, count: number): Promise<number | null>;
  timeSpent(filter: RequestFilter): Promise<TimeSpent>;
  exchangeDetail(exchange: number): Promise<ExchangeDetail>;
  bodyShape(of: MessageRef, folding: Folding, marks: FieldMark[]): Promise<BodyShape | null>;
  bodyRows(of: MessageRef, folding: Folding, marks: FieldMark[], from: number, to: number): Promise<BodyRow[]>;
  bodyParentRow(of: MessageRef, folding: Folding, row: number): Promise<number>;
  bodyPage(of: MessageRef, node: number | null, page: number): Promise<TextPage>;
  bodyDifference(first: MessageRef, second: MessageRef): Promise<DifferenceSummary>;
  differenceRows(first: MessageRef, second: MessageRef, from: number, to: number): Promise<DifferenceRow[]>;
  copyBody(of: MessageRef): Promise<string>;
  copyCurl(exchange: number): Promise<string>;

  logFacets(): Promise<LogFacets>;
  filterLog(input: number, filter: LogFilter): Promise<ListState>;
  logRows(input: number, filter: LogFilter, search: Search | null, from: number, to: number): Promise<LogRow[]>;
  logRowOf(
    input: number,
    filter: LogFilter,
    line: number,
    count: number,
  ): Promise<{ row: number | undefined; hidden: boolean }>;
  logLine(
    input: number,
    line: number,
    page: number | null,
    search: Search | null,
  ): Promise<TextPage & { marks: Mark[] }>;
  lineOwners(input: number, line: number): Promise<LineOwners>;
  searchLog(input: number, search: Search): Promise<ListState>;
  logHits(input: number, search: Search, from: number, to: number): Promise<Hit[]>;
  hitRowOf(input: number, search: Search, line: number): Promise<number | null>;
  nextHit(input: number, search: Search, line: number, direction: 1 | -1): Promise<number | undefined>;

  /** A `run` of null stands for the slowest. */
  timelineSummary(run: number | null): Promise<TimelineSummary>;
  timelineLanes(run: number | null, chainOnly: boolean, shown: Interval, from: number, to: number): Promise<LaneRow[]>;
  timelineLane(run: number | null, lane: number): Promise<Omit<LaneRow, "bars"> | null>;
  timelineSpans(run: number | null, lane: number, from: number, to: number): Promise<SpanRow[]>;
}

export function analysisApi(getSession: () => Session): AnalysisApi {
  // Keyed by what a change of the redaction replaces, so nothing made from the text before it is used again.
  const reports = new WeakMap<Report, ReportViews>();
  const logs = new WeakMap<readonly RedactedSource[], LogView[]>();

  async function views(): Promise<ReportViews> {
    const report = await getSession().analyse();
    const known = reports.get(report) ?? new ReportViews(getSession(), report);
    reports.set(report, known);
    return known;
  }

  function log(input: number): LogView {
    const session = getSession();
    const known =
      logs.get(session.sources) ??
      session.sources.map(
        (source, index) => new LogView(source, async (filter) => filterScope(await session.analyse(), index, filter)),
      );
    logs.set(session.sources, known);
    return known[input];
  }

  /** What goes to the clipboard leaves the app, so it passes the final check like any export. */
  function checked(text: string): string {
    getSession().redaction?.check(text);
    return text;
  }

  return {
    triageSummary: async () => summaryOf(await getSession().analyse()),
    runList: async () => runItems(await getSession().analyse()),
    findingList: (run, filter, limit) =>
      views().then((it) => listFindings(it.report.findings, filter, limit, it.triageOf(run).findings)),
    judgeResources: async (run) => (await views()).triageOf(run).judge(),
    resourceList: async (run, filter, resource) => (await views()).triageOf(run).list(filter, resource),
    resourceRows: async (run, filter, from, to) => (await views()).triageOf(run).rows(filter, from, to),
    triageDiagnosis: async (choice) => (await views()).triageOf(choice.run).diagnosis(choice),
    triageFocus: async (choice) => (await views()).triageOf(choice.run).focus(choice),
    messageExcerpt: async (of, marks) => messageExcerpt((await views()).messages, of, marks),
    copyFinding: (finding) => copyFinding(getSession(), finding),
    copyReply: () => copyReply(getSession()),

    requestFacets: async () => (await views()).requests.facets,
    filterRequests: async (filter) => (await views()).requests.filtered(filter).advance(),
    requestRows: async (filter, sort, from, to) => (await views()).requests.rows(filter, sort, from, to),
    requestRowOf: async (filter, sort, exchange) => (await views()).requests.rowOf(filter, sort, exchange),
    timeSpent: async (filter) => (await views()).requests.timeSpent(filter),
    exchangeDetail: (exchange) => views().then(({ catalog, messages }) => exchangeDetail(catalog, messages, exchange)),
    bodyShape: async (of, folding, marks) => (await views()).messages.body(of).shape(folding, marks),
    bodyRows: async (of, folding, marks, from, to) => (await views()).messages.body(of).rows(folding, marks, from, to),
    bodyParentRow: async (of, folding, row) => (await views()).messages.body(of).parentRow(folding, row),
    bodyPage: async (of, node, page) => (await views()).messages.body(of).page(node, page),
    bodyDifference: async (first, second) => (await views()).requests.difference(first, second).summary,
    differenceRows: async (first, second, from, to) =>
      (await views()).requests.difference(first, second).rows(from, to),
    copyBody: async (of) => checked((await views()).messages.get(of).body.text),
    copyCurl: async (exchange) => checked((await views()).requests.curl(exchange)),

    logFacets: async () => logFacets(await getSession().analyse()),
    filterLog: async (input, filter) => (await log(input).filtered(filter)).advance(),
    logRows: (input, filter, search, from, to) => log(input).rows(filter, search, from, to),
    logRowOf: (input, filter, line) => log(input).rowOf(filter, line),
    logLine: async (input, line, page, search) => log(input).linePage(line, page, search),
    lineOwners: async (input, line) => lineOwners((await views()).catalog, input, line),
    searchLog: async (input, search) => log(input).search(search).advance(),
    logHits: async (input, search, from, to) => log(input).hits(search, from, to),
    hitRowOf: async (input, search, line) => log(input).search(search).rowOf(line),
    nextHit: async (input, search, line, direction) => log(input).search(search).next(line, direction),

    timelineSummary: async (run) => (await views()).timelineOf(run).summary(),
    timelineLanes: async (run, chainOnly, shown, from, to) =>
      (await views()).timelineOf(run).laneRows(chainOnly, shown, from, to),
    timelineLane: async (run, lane) => (await views()).timelineOf(run).lane(lane),
    timelineSpans: async (run, lane, from, to) => (await views()).timelineOf(run).spanRows(lane, from, to),
  };
}
