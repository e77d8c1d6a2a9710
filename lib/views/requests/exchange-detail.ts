import { distinct } from "../../base/lists";
import type { ExchangeRow } from "../../engine/exchange-rows";
import type { Body, Header, HttpMessage, Pairing } from "../../parse/http/exchange";
import { decodeQuery } from "../../parse/values/form";
import type { Place } from "../../source/source";
import { type CallRow, callRow } from "../report/call-row";
import type { Catalog, MessageRef } from "../report/catalog";
import { type FindingItem, findingItem } from "../report/finding-list";
import { clip } from "../text/text";
import type { FieldMark } from "./bodies/body-view";
import type { Messages } from "./messages";

/** How many calls away a like one is looked for. A search of a long log would delay the table. */
const COMPARED_WITHIN = 5000;
const MOST_PAIRS = 200;
const MOST_FINDINGS = 10;
const VALUE_CHARS = 2000;

export interface BodyFacts extends Pick<Body, "format" | "state"> {
  length: number;
}

export interface MessageDetail {
  place: Place;
  time: number | undefined;
  headers: Header[];
  body: BodyFacts;
  /** The fields that findings point at. */
  marks: FieldMark[];
}

export interface ExchangeDetail extends CallRow {
  url: string;
  query: Header[];
  pairing: Pairing | undefined;
  grounds: string | undefined;
  rpc: string | undefined;
  request: MessageDetail;
  response: MessageDetail | undefined;
  findings: FindingItem[];
  /** The two bodies that are most likely worth comparing. */
  comparison: [MessageRef, MessageRef];
}

export function exchangeDetail(catalog: Catalog, messages: Messages, index: number): ExchangeDetail {
  const { exchanges, findings } = catalog.report;
  const row = exchanges[index];
  const cited = distinct(catalog.citationsOf(index).map(({ finding }) => finding));
  const describe = (ref: MessageRef): MessageDetail => messageDetail(messages.get(ref), findingMarks(catalog, ref));
  return {
    ...callRow(catalog, index),
    url: clip(row.url, VALUE_CHARS),
    query: clipped(decodeQuery(row.query).children.map(({ key, text }) => ({ name: key, value: text }))),
    pairing: row.pairing,
    grounds: row.resource?.grounds,
    rpc: row.rpc,
    request: describe({ exchange: index, side: "request" }),
    response: row.response && describe({ exchange: index, side: "response" }),
    findings: cited.slice(0, MOST_FINDINGS).map((finding) => findingItem(findings, finding)),
    comparison: comparisonFor(exchanges, index),
  };
}

export function bodyFacts({ format, state, text }: Body): BodyFacts {
  return { format, state, length: text.length };
}

function findingMarks(catalog: Catalog, { exchange, side }: MessageRef): FieldMark[] {
  return catalog
    .citationsOf(exchange)
    .filter((citation) => citation.side === side)
    .flatMap(({ evidence: { field, label } }) => (field ? [{ field, label, kind: "evidence" as const }] : []));
}

function messageDetail({ place, time, headers, body }: HttpMessage, marks: FieldMark[]): MessageDetail {
  return { place, time, headers: clipped(headers), body: bodyFacts(body), marks };
}

function clipped(pairs: readonly Header[]): Header[] {
  const shown = pairs
    .slice(0, MOST_PAIRS)
    .map(({ name, value }) => ({ name: clip(name, VALUE_CHARS), value: clip(value, VALUE_CHARS) }));
  const more = pairs.length - shown.length;
  return more > 0 ? [...shown, { name: "…", value: `${more} more are in the log` }] : shown;
}

/** For a write, what was sent and what came back. For a read, this answer and the nearest other from its address. */
function comparisonFor(exchanges: readonly ExchangeRow[], index: number): [MessageRef, MessageRef] {
  const row = exchanges[index];
  const request: MessageRef = { exchange: index, side: "request" };
  const response: MessageRef = { exchange: index, side: row.response ? "response" : "request" };
  if (row.intent !== "read") return [request, response];
  const isAlike = (it: ExchangeRow): boolean =>
    it.response !== undefined && it.method === row.method && it.url === row.url && it.operation === row.operation;
  const before = exchanges.slice(Math.max(index - COMPARED_WITHIN, 0), index).findLast(isAlike);
  if (before) return [{ exchange: before.index, side: "response" }, response];
  const after = exchanges.slice(index + 1, index + COMPARED_WITHIN).find(isAlike);
  return after ? [response, { exchange: after.index, side: "response" }] : [request, response];
}
