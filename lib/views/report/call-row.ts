import { lastAtMost } from "../../base/sorted";
import type { ExchangeRow } from "../../engine/exchange-rows";
import type { Pasted } from "../../parse/http/exchange";
import type { Severity } from "../../rules/rule";
import { clip } from "../text/text";
import type { Catalog } from "./catalog";
import { gravest } from "./finding-list";

const NAME_CHARS = 300;

/** One exchange, as a line of a list. */
export interface CallRow {
  index: number;
  method: string;
  status: number | null;
  /** By its operation, a POST may be a read. */
  reads: boolean;
  host: string;
  /** With the query. */
  path: string;
  operation: string | undefined;
  provider: string | undefined;
  resource: string | undefined;
  duration: number | undefined;
  /** Its response is one of several that fitted. */
  guessed: boolean;
  /** Somebody ran it by hand and pasted the output, so it is not the provider's. */
  pasted: Pasted | undefined;
  /** It is one of several attempts or polls, counted from 1. */
  series: { kind: "retry" | "poll"; first: number; position: number; length: number } | undefined;
  /** That of the gravest finding that cites it. */
  severity: Severity | undefined;
}

export function durationOf({ request, response }: ExchangeRow): number | undefined {
  if (request.time === undefined || response?.time === undefined) return undefined;
  return Math.max(response.time - request.time, 0);
}

export function callRow(catalog: Catalog, index: number): CallRow {
  const { exchanges, findings } = catalog.report;
  const row = exchanges[index];
  const series = catalog.seriesFrom(row.series?.first ?? -1);
  return {
    index,
    method: clip(row.method, NAME_CHARS),
    status: row.status,
    reads: row.intent === "read",
    host: clip(row.host, NAME_CHARS),
    path: clip(row.query === "" ? row.path : `${row.path}?${row.query}`, NAME_CHARS),
    operation: row.operation && clip(row.operation, NAME_CHARS),
    provider: row.provider,
    resource: row.resource && clip(row.resource.address, NAME_CHARS),
    duration: durationOf(row),
    guessed: row.pairing === "guess",
    pasted: row.pasted,
    series: row.series && { ...row.series, position: lastAtMost(series, index) + 1, length: series.length },
    severity: gravest(catalog.citationsOf(index).map(({ finding }) => findings[finding])),
  };
}
