import { Recent } from "../../base/recent";
import { assumptionOf } from "../../parse/http/dialects/all";
import { type Facet, facetOf } from "../lists/facets";
import { type CallRow, callRow } from "../report/call-row";
import { type Catalog, type MessageRef, SIDES } from "../report/catalog";
import { BodyDifference } from "./bodies/body-difference";
import { curlCommand } from "./curl";
import type { Messages } from "./messages";
import { FilteredRequests, type RequestFilter, type RequestSort, sortRequests, statusNames } from "./request-query";
import { type TimeSpan, type TimeSpent, timeSpans, timeSpent } from "./time-spent";

export interface RequestRow extends CallRow {
  /** Milliseconds after its run's first request, and how long the longest run's traffic lasts. */
  waterfall: { run: number; start: number; total: number } | undefined;
}

export interface RequestFacets extends Record<"method" | "status" | "host" | "provider" | "resource", Facet> {
  total: number;
  hasRepeats: boolean;
}

/** The exchanges, as the Requests screen asks for them. */
export class RequestsView {
  private readonly filters = new Recent<FilteredRequests>(3);
  private readonly orders = new Recent<number[]>(2);
  private readonly differences = new Recent<BodyDifference>(1);
  private readonly spans: Map<number, TimeSpan>;
  private readonly longestSpan: number;
  readonly facets: RequestFacets;

  constructor(
    private readonly catalog: Catalog,
    private readonly messages: Messages,
  ) {
    const { exchanges } = catalog.report;
    const facet = (values: (string | undefined)[]): Facet => facetOf(values, { counted: true });
    this.spans = timeSpans(exchanges);
    this.longestSpan = [...this.spans.values()].reduce((most, { start, end }) => Math.max(most, end - start), 0);
    this.facets = {
      total: exchanges.length,
      hasRepeats: exchanges.some((it) => it.series),
      method: facet(exchanges.map((it) => it.method)),
      status: facet(exchanges.flatMap((it) => statusNames(it.status))),
      host: facet(exchanges.map((it) => it.host)),
      provider: facet(exchanges.map((it) => it.provider)),
      resource: facet(exchanges.map((it) => it.resource?.address)),
    };
  }

  filtered(filter: RequestFilter): FilteredRequests {
    const { exchanges } = this.catalog.report;
    return this.filters.get(filter, () => new FilteredRequests(exchanges, filter, (index) => this.bodiesOf(index)));
  }

  rows(filter: RequestFilter, sort: RequestSort, from: number, to: number): RequestRow[] {
    return this.order(filter, sort)
      .slice(from, to)
      .map((index) => {
        const { run, request } = this.catalog.report.exchanges[index];
        const span = this.spans.get(run);
        const start = span && request.time !== undefined ? request.time - span.start : undefined;
        const waterfall = start === undefined ? undefined : { run, start, total: this.longestSpan };
        return { ...callRow(this.catalog, index), waterfall };
      });
  }

  rowOf(filter: RequestFilter, sort: RequestSort, exchange: number): number | null {
    const row = this.order(filter, sort).indexOf(exchange);
    return row < 0 ? null : row;
  }

  timeSpent(filter: RequestFilter): TimeSpent {
    return timeSpent(this.filtered(filter).indices.map((index) => this.catalog.report.exchanges[index]));
  }

  difference(first: MessageRef, second: MessageRef): BodyDifference {
    const { messages } = this;
    return this.differences.get(
      [first, second],
      () => new BodyDifference(messages.get(first).body, messages.get(second).body),
    );
  }

  curl(exchange: number): string {
    const { headers, body } = this.messages.get({ exchange, side: "request" });
    const { method, url, dialect } = this.catalog.report.exchanges[exchange];
    return curlCommand({ method, url, headers, body, assumed: assumptionOf(dialect) });
  }

  private order(filter: RequestFilter, sort: RequestSort): number[] {
    const { indices } = this.filtered(filter);
    return this.orders.get([filter, sort, indices.length], () =>
      sortRequests(this.catalog.report.exchanges, indices, sort),
    );
  }

  private *bodiesOf(exchange: number): Generator<string> {
    for (const side of SIDES) yield this.messages.read({ exchange, side })?.body.text ?? "";
  }
}
