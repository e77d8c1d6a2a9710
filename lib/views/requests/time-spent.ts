import { groupBy } from "../../base/group";
import type { ExchangeRow } from "../../engine/exchange-rows";
import { durationOf } from "../report/call-row";
import { endpointOf } from "./endpoint";

const MOST_GROUPS = 100;

export interface TimeGroup {
  /** "" for the calls that are tied to no resource. */
  name: string;
  calls: number;
  failed: number;
  /** Milliseconds spent waiting for answers, added up over the calls whose times are logged. */
  waiting: number | undefined;
  slowest: number | undefined;
  /** From the first request to the last answer of each run, so with the pauses between polls and retries. */
  elapsed: number | undefined;
}

export interface TimeTable {
  /** The costliest first. */
  groups: TimeGroup[];
  more: number;
}

export interface TimeSpent {
  byResource: TimeTable;
  byEndpoint: TimeTable;
}

export function timeSpent(rows: readonly ExchangeRow[]): TimeSpent {
  return { byResource: table(rows, (row) => row.resource?.address ?? ""), byEndpoint: table(rows, endpointOf) };
}

function table(rows: readonly ExchangeRow[], nameOf: (row: ExchangeRow) => string): TimeTable {
  const groups = Array.from(groupBy(rows, nameOf), ([name, members]) => total(name, members));
  groups.sort((a, b) => (b.waiting ?? -1) - (a.waiting ?? -1) || b.calls - a.calls);
  return { groups: groups.slice(0, MOST_GROUPS), more: Math.max(groups.length - MOST_GROUPS, 0) };
}

function total(name: string, rows: readonly ExchangeRow[]): TimeGroup {
  const durations = rows.map(durationOf).filter((duration) => duration !== undefined);
  const spans = [...timeSpans(rows).values()];
  const timed = durations.length > 0;
  return {
    name,
    calls: rows.length,
    failed: rows.filter(({ status }) => status === null || status >= 400).length,
    waiting: timed ? durations.reduce((sum, duration) => sum + duration) : undefined,
    slowest: timed ? durations.reduce((most, duration) => Math.max(most, duration)) : undefined,
    elapsed: timed ? spans.reduce((sum, { start, end }) => sum + end - start, 0) : undefined,
  };
}

export interface TimeSpan {
  start: number;
  end: number;
}

/** For each run, from its first request to its last answer. */
export function timeSpans(rows: readonly ExchangeRow[]): Map<number, TimeSpan> {
  const spans = new Map<number, TimeSpan>();
  for (const row of rows) {
    const start = row.request.time;
    if (start === undefined) continue;
    const span = spans.get(row.run) ?? { start, end: start };
    span.start = Math.min(span.start, start);
    span.end = Math.max(span.end, start + (durationOf(row) ?? 0));
    spans.set(row.run, span);
  }
  return spans;
}
