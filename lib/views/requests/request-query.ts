import type { ExchangeRow } from "../../engine/exchange-rows";
import { Job, type ListState, type Work } from "../lists/job";
import { durationOf } from "../report/call-row";
import { addressMatcher, compilePattern, findInSlices, type Pattern } from "../text/pattern";
import { endpointOf } from "./endpoint";

const ROWS_PER_STEP = 256;

/** An empty text lets everything through. */
export interface RequestFilter {
  /** In the URL, operation or resource, and with `inBodies` in either body too. */
  text: string;
  inBodies: boolean;
  method: string;
  /** A code, `failed` or `unanswered`. */
  status: string;
  host: string;
  provider: string;
  resource: string;
  endpoint: string;
  /** Keeps only the first of a call's attempts or polls. */
  hideRepeats: boolean;
}

const SORT_KEYS = {
  index: () => 0,
  method: (row) => row.method,
  status: (row) => row.status ?? undefined,
  path: (row) => row.operation ?? row.path,
  host: (row) => row.host,
  provider: (row) => row.provider,
  resource: (row) => row.resource?.address,
  duration: durationOf,
  start: (row) => row.request.time,
} satisfies Record<string, (row: ExchangeRow) => string | number | undefined>;

export type SortColumn = keyof typeof SORT_KEYS;

export interface RequestSort {
  column: SortColumn;
  descending: boolean;
}

/** The exchanges that pass a filter, as far as they have been looked at. */
export class FilteredRequests {
  readonly indices: number[] = [];
  private readonly job = new Job(this.collect());

  constructor(
    private readonly exchanges: readonly ExchangeRow[],
    private readonly filter: RequestFilter,
    private readonly bodiesOf: (index: number) => Iterable<string>,
  ) {}

  advance(): ListState {
    return { ...this.job.advance(), count: this.indices.length };
  }

  private *collect(): Work {
    const { exchanges, filter } = this;
    const passes = factsTest(filter, exchanges);
    const pattern =
      filter.text === "" ? undefined : compilePattern({ text: filter.text, regex: false, matchCase: false });
    for (const [index, row] of exchanges.entries()) {
      if (index % ROWS_PER_STEP === 0) yield index / exchanges.length;
      if (!passes(row) || (filter.hideRepeats && row.series && row.series.first !== index)) continue;
      const named = !pattern || pattern.mayMatch(`${row.url}\n${row.operation ?? ""}\n${row.resource?.address ?? ""}`);
      if (named || (filter.inBodies && (yield* this.inBodies(index, pattern)))) this.indices.push(index);
    }
  }

  private *inBodies(index: number, pattern: Pattern): Work<boolean> {
    const progress = index / this.exchanges.length;
    yield progress;
    for (const body of this.bodiesOf(index)) if (yield* findInSlices(body, pattern, progress)) return true;
    return false;
  }
}

function factsTest(filter: RequestFilter, exchanges: readonly ExchangeRow[]): (row: ExchangeRow) => boolean {
  const { method, status, host, provider, resource, endpoint } = filter;
  const isResource = addressMatcher(
    resource,
    exchanges.some((row) => row.resource?.address === resource),
  );
  return (row) =>
    (method === "" || row.method === method) &&
    (status === "" || statusNames(row.status).includes(status)) &&
    (host === "" || row.host === host) &&
    (provider === "" || row.provider === provider) &&
    (resource === "" || isResource(row.resource?.address ?? "")) &&
    (endpoint === "" || endpointOf(row) === endpoint);
}

/** The values of the status filter that a status passes. */
export function statusNames(status: number | null): string[] {
  if (status === null) return ["unanswered", "failed"];
  return status >= 400 ? [String(status), "failed"] : [String(status)];
}

/** Stable. Rows that have no value go last either way. */
export function sortRequests(exchanges: readonly ExchangeRow[], indices: number[], sort: RequestSort): number[] {
  if (sort.column === "index") return sort.descending ? indices.toReversed() : indices;
  const keyOf = SORT_KEYS[sort.column];
  const sign = sort.descending ? -1 : 1;
  const keyed: { index: number; key: string | number }[] = [];
  const blank: number[] = [];
  for (const index of indices) {
    const key = keyOf(exchanges[index]);
    if (key === undefined || key === "") blank.push(index);
    else keyed.push({ index, key });
  }
  keyed.sort((a, b) => (a.key === b.key ? 0 : a.key < b.key ? -sign : sign));
  return keyed.map(({ index }) => index).concat(blank);
}
