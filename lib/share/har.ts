// HTTP Archive 1.2: http://www.softwareishard.com/blog/har-12-spec/
import type { Entry, QueryString, Request, Response } from "har-format";
import type { ExchangeRow } from "../engine/exchange-rows";
import type { Body, HttpMessage } from "../parse/http/exchange";
import type { RedactedSource } from "../source/source";
import { type DerivedBlock, derivedSource, fixedBlock } from "./derived";
import { describePlace } from "./describe";
import { printable } from "./printable";
import { BODY_REMARKS, messagesOf } from "./rows";
import { VERSION } from "./version";

const ENTRIES_PER_BLOCK = 16;
/** The same for every entry, so that a preview can find a line without making the entries before it. */
const LINES_PER_ENTRY = 3;
/** HAR wants an absolute URL, which not every log gives. This name is reserved, so a replay reaches no one. */
const UNKNOWN_HOST = "unknown.invalid";
const UNKNOWN_SIZE = -1;
const MEDIA_TYPES: Record<Body["format"], string> = {
  empty: "",
  json: "application/json",
  xml: "application/xml",
  form: "application/x-www-form-urlencoded",
  html: "text/html",
  text: "text/plain",
  binary: "application/octet-stream",
};
/** Bodies are given without their chunks, and redaction has changed their length. */
const STALE_HEADERS = new Set(["content-length", "transfer-encoding"]);

export function harSource(
  name: string,
  rows: readonly ExchangeRow[],
  sources: readonly RedactedSource[],
): RedactedSource {
  const creator = JSON.stringify({ name: "tfsift", version: VERSION });
  const blocks: DerivedBlock[] = [fixedBlock(`{"log":{"version":"1.2","creator":${creator},"entries":[\n`)];
  for (let from = 0; from < rows.length; from += ENTRIES_PER_BLOCK) {
    const some = rows.slice(from, from + ENTRIES_PER_BLOCK);
    const entryText = (row: ExchangeRow): string =>
      `${spell(entryOf(row, sources))}${row === rows.at(-1) ? "" : ","}\n`;
    blocks.push({ lineCount: some.length * LINES_PER_ENTRY, text: () => some.map(entryText).join("") });
  }
  return derivedSource(name, [...blocks, fixedBlock("]}}\n")]);
}

function spell({ request, response, ...facts }: Entry): string {
  const opening = JSON.stringify(facts).slice(0, -1);
  return printable(`${opening},\n  "request":${JSON.stringify(request)},\n  "response":${JSON.stringify(response)}}`);
}

function entryOf(row: ExchangeRow, sources: readonly RedactedSource[]): Entry {
  const { request, response } = messagesOf(row, sources);
  const [sent, answered] = [row.request.time, row.response?.time];
  const wait = sent === undefined || answered === undefined ? 0 : Math.max(Math.round(answered - sent), 0);
  const remarks = [
    `Logged at ${describePlace(row.request.place, sources)}.`,
    row.resource && `Made for ${row.resource.address}.`,
    row.pairing === "guess" && "That the response belongs to this request is a guess.",
    sent === undefined && "The log gives no time.",
  ];
  return {
    startedDateTime: new Date(sent ?? 0).toISOString(),
    time: wait,
    comment: remarks.filter(Boolean).join(" "),
    cache: {},
    timings: { send: 0, wait, receive: 0 },
    request: requestOf(row, request),
    response: responseOf(row, response),
  };
}

function requestOf(row: ExchangeRow, message: HttpMessage): Request {
  const { body } = message;
  return {
    method: row.method,
    url: absoluteUrl(row),
    ...commonFields(message),
    queryString: Array.from(new URLSearchParams(row.query), ([name, value]): QueryString => ({ name, value })),
    postData: body.text === "" ? undefined : { mimeType: mediaTypeOf(message), text: body.text },
    comment: BODY_REMARKS[body.state],
  };
}

/** Browsers write status 0 for a request that got no answer. */
function responseOf({ status }: ExchangeRow, message: HttpMessage | undefined): Response {
  const text = message?.body.text ?? "";
  return {
    status: status ?? 0,
    statusText: "",
    ...commonFields(message),
    content: { size: new TextEncoder().encode(text).length, mimeType: message ? mediaTypeOf(message) : "", text },
    redirectURL: headerOf(message, "location") ?? "",
    comment: message ? BODY_REMARKS[message.body.state] : "The log shows no response.",
  };
}

function commonFields(
  message: HttpMessage | undefined,
): Pick<Request, "httpVersion" | "cookies" | "headers" | "headersSize" | "bodySize"> {
  const headers = (message?.headers ?? []).filter(({ name }) => !STALE_HEADERS.has(name));
  return {
    httpVersion: "HTTP/1.1",
    cookies: [],
    headers: headers.map(({ name, value }) => ({ name, value })),
    headersSize: UNKNOWN_SIZE,
    bodySize: UNKNOWN_SIZE,
  };
}

function mediaTypeOf(message: HttpMessage): string {
  return headerOf(message, "content-type") ?? MEDIA_TYPES[message.body.format];
}

function headerOf(message: HttpMessage | undefined, name: string): string | undefined {
  return message?.headers.find((header) => header.name === name)?.value;
}

/** What a URI cannot hold is escaped, and all else stays as it was sent: `URL` would tidy a malformed path away. */
export function absoluteUrl({ url, host, path, query }: ExchangeRow): string {
  const scheme = /^http:/i.test(url) ? "http" : "https";
  const authority = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i.test(host) ? host : UNKNOWN_HOST;
  const target = `${path.startsWith("/") ? "" : "/"}${path}${query === "" ? "" : `?${query}`}`;
  return `${scheme}://${authority}${target.replace(/%(?![\da-f]{2})|[^\w.~!$&'()*+,;=:@/?%-]/giu, percentEncoded)}`;
}

function percentEncoded(character: string): string {
  const bytes = new TextEncoder().encode(character);
  return Array.from(bytes, (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
}
