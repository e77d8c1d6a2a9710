import type { ExchangeRow, Report } from "../../engine/report";
import type { HttpMessage } from "../../http/exchange";
import type { Place, RedactedSource } from "../../source/source";
import { clip } from "../clip";
import { describePlace } from "../describe";
import { BODY_REMARKS, messagesOf } from "../rows";
import { sentence } from "./finding";
import { blocks, fence, folded } from "./syntax";

const URL_CHARS = 600;
const HEADERS_CHARS = 1000;
const BODY_CHARS = 4000;
const TITLE_CHARS = 120;

/**
 * The most telling first: what the findings cite, then the writes and failures of the resources that they name, then
 * those resources' reads, then other failures and writes. Of a series of retries or polls, the first and the last.
 */
export function exchangesThatMatter({ exchanges, findings, plans }: Report): ExchangeRow[] {
  const keyOf = ({ input, lines }: Place): string => `${input} ${lines[0]}`;
  const byPlace = new Map<string, ExchangeRow>();
  const lastOfSeries = new Map<number, ExchangeRow>();
  for (const row of exchanges) {
    for (const message of [row.request, row.response]) if (message) byPlace.set(keyOf(message.place), row);
    if (row.series) lastOfSeries.set(row.series.first, row);
  }
  const cited = findings.flatMap(({ evidence }) => evidence.flatMap((place) => byPlace.get(keyOf(place)) ?? []));
  const addresses =
    findings.length > 0
      ? findings.flatMap((it) => it.resources)
      : plans.flatMap((it) => it.changes).map((it) => it.address);
  const named = new Set(addresses);
  const candidates = exchanges.filter(
    (row) => !row.series || row.series.first === row.index || lastOfSeries.get(row.series.first) === row,
  );
  const own = candidates.filter(({ resource }) => resource && named.has(resource.address));
  return [...new Set([...cited, ...own.filter(isEventful), ...own, ...candidates.filter(isEventful)])];
}

function isEventful({ intent, status }: ExchangeRow): boolean {
  return status === null || status >= 400 || (intent !== "read" && intent !== "other");
}

export function exchangeMarkdown(row: ExchangeRow, sources: readonly RedactedSource[]): string {
  const { method, path, operation, status, resource, pairing } = row;
  const { request, response } = messagesOf(row, sources);
  const title = `${method} ${clip(operation ?? path, TITLE_CHARS)} → ${status ?? "no answer"}`;
  const facts = [
    `Request at ${describePlace(request.place, sources)}${resource ? `, made for ${resource.address}` : ""}.`,
    pairing === "guess" && "That this response belongs to it is a guess.",
  ];
  return folded(
    title,
    blocks(
      sentence(facts.filter(Boolean).join(" ")),
      messageMarkdown(`${method} ${clip(row.url, URL_CHARS)} HTTP/1.1`, request),
      response && messageMarkdown(`HTTP/1.1 ${status}`, response),
    ),
  );
}

function messageMarkdown(firstLine: string, { headers, body }: HttpMessage): string {
  const head = clip(headers.map(({ name, value }) => `\n${name}: ${value}`).join(""), HEADERS_CHARS);
  const text = body.format === "binary" ? "[binary]" : clip(body.text.replaceAll("\r\n", "\n").trimEnd(), BODY_CHARS);
  return blocks(fence(blocks(firstLine + head, text), "http"), BODY_REMARKS[body.state]);
}
