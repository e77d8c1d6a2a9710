// Picks the requests, errors and diff lines that matter most, for outputs that have no room for all of them.

import type { ExchangeRow } from "../engine/exchange-rows";
import type { Report } from "../engine/report";
import type { Diagnostic } from "../model/run/picture";
import type { ResourceChange } from "../parse/plan/plan";
import { type PrintedLine, printChange } from "../parse/plan/print";
import { counted } from "../text/format";
import { startOf } from "./places";

/** Fewer are as short as the line that would count them. */
const UNKNOWNS_FOLDED = 3;
const ENDING_REQUESTS = 5;

/**
 * The most important first: what the findings cite, then the writes and failures of the resources that they name, then
 * those resources' reads, then other failures and writes. Of a series of retries or polls, the first and the last.
 * With no finding, the failures lead, and the last requests follow them.
 */
export function exchangesThatMatter({ exchanges, findings, plans }: Report): ExchangeRow[] {
  const byPlace = new Map<string, ExchangeRow>();
  const lastOfSeries = new Map<number, ExchangeRow>();
  for (const row of exchanges) {
    for (const message of [row.request, row.response]) if (message) byPlace.set(startOf(message.place), row);
    if (row.series) lastOfSeries.set(row.series.first, row);
  }
  const cited = findings.flatMap(({ evidence }) => evidence.flatMap((place) => byPlace.get(startOf(place)) ?? []));
  const addresses =
    findings.length > 0
      ? findings.flatMap((it) => it.resources)
      : plans.flatMap((it) => it.changes).map((it) => it.address);
  const named = new Set(addresses);
  const candidates = exchanges.filter(
    (row) => !row.series || row.series.first === row.index || lastOfSeries.get(row.series.first) === row,
  );
  const own = candidates.filter(({ resource }) => resource && named.has(resource.address));
  const ending =
    findings.length > 0
      ? []
      : [
          ...candidates.filter(isFailed).slice(-ENDING_REQUESTS).reverse(),
          ...candidates.slice(-ENDING_REQUESTS).reverse(),
        ];
  return [...new Set([...cited, ...ending, ...own.filter(isEventful), ...own, ...candidates.filter(isEventful)])];
}

function isFailed({ status }: ExchangeRow): boolean {
  return status === null || status >= 400;
}

function isEventful(row: ExchangeRow): boolean {
  return isFailed(row) || (row.intent !== "read" && row.intent !== "other");
}

/** An error that several runs gave comes once. */
export function distinctErrors({ diagnostics }: Report): Diagnostic[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return [...new Map(errors.map((error) => [`${error.address} ${error.summary} ${error.detail}`, error])).values()];
}

/** A diff without the new attributes that are only "(known after apply)", unless a finding names them. */
export function briefDiff(change: ResourceChange, named: readonly string[]): PrintedLine[] {
  const lines = printChange(change);
  const isIdle = ({ node, attribute, forcesReplacement }: PrintedLine): boolean =>
    node?.change === "add" &&
    node.shape === "scalar" &&
    node.after?.kind === "unknown" &&
    node.name === attribute &&
    !forcesReplacement &&
    !named.includes(attribute);
  const kept = lines.filter((line) => !isIdle(line));
  const idle = lines.length - kept.length;
  if (idle < UNKNOWNS_FOLDED || change.address === "") return lines;
  const text = `        # (${counted(idle, "attribute")} known after apply, left out)`;
  return kept.toSpliced(-1, 0, { text, role: "remark", sign: "", line: change.place.lines[1], attribute: "" });
}
