import { type Passage, replace } from "../../log/passage";
import type { LogRecord } from "../../log/record";
import type { Dialect, Piece } from "../dialect";
import { readLooseLines } from "../loose/lines";
import { idAmongFields } from "../loose/roles";
import { findStartLine, readWireMessage, type StartLine, type WireMessage } from "../wire";

// A wire dump under any banner or none: in a message, in a field's value, or pasted on its own. Datadog, OCI,
// Cloudflare 3.32 to 4, and clients generated from OpenAPI write these.
const COMPLAINT = /error|fail|unable|unexpected|could not|with body|│/i;
const NUMBERED_BANNER =
  /\b(?:request|response) (?:#|id[:= ] ?)?(\d+|[0-9a-f-]{36})(?![\w:/.-])|^\[([\w-]*\d[\w-]*)\]/im;
const NAMED_CALL = /(?:\b([A-Z]{3,7}) )?(https?:\/\/[^\s"]*[^\s":,.)\]])/;
const BANNER_CHARS = 300;
/** How far below an `Error:` heading a dump is taken to be part of the error's text. */
const ERROR_CHARS = 1200;

/** A plan's heredoc is indented, and an error quotes its dump. */
function isQuoted(text: string, { from, prefix }: StartLine, inConsole: boolean): boolean {
  if (COMPLAINT.test(prefix)) return true;
  if (!inConsole) return false;
  const before = text.slice(Math.max(from - ERROR_CHARS, 0), from);
  const error = before.search(/^(?:Error|Warning): (?![\s\S]*```)/m);
  return error >= 0 || (prefix !== "" && !/(?:request|response):? *$/i.test(prefix));
}

function addBanner(message: WireMessage, banner: string): void {
  const number = NUMBERED_BANNER.exec(banner);
  const id = number?.[1] ?? number?.[2];
  if (id !== String(message.status)) message.id = id;
  const call = message.side === "response" ? NAMED_CALL.exec(banner) : null;
  if (call) [, message.method, message.url] = call;
}

export function readWireDumps(passage: Passage, inConsole: boolean): WireMessage[] {
  const { text } = passage;
  const messages: WireMessage[] = [];
  for (let at = 0, start = findStartLine(text, 0); start; start = findStartLine(text, at)) {
    const message = readWireMessage(passage, start);
    const banner = text.slice(Math.max(at, start.from - BANNER_CHARS), start.from) + start.prefix;
    at = Math.max(message.extent.to, start.next);
    if (isQuoted(text, start, inConsole)) continue;
    if (!inConsole) addBanner(message, banner);
    // Go always writes a Host header. Without one, this may be prose or a health check's configuration.
    if (message.side === "request" && !/^host:/im.test(message.headers)) message.wording = "HTTP/";
    message.sameRecord =
      !inConsole && message.side === "response" && messages.length === 1 && messages[0].side === "request";
    if (message.headers === "") message.body ||= undefined;
    messages.push(message);
  }
  // Of several calls that share a record, a response need not answer the request before it.
  if (messages.length > 2) messages[1].sameRecord = false;
  return messages;
}

function readFields(record: LogRecord): Piece[] {
  return record.fields.flatMap(({ key, value }) =>
    value.text.includes("HTTP/") && value.text.includes("\n") && !/err|diagnostic/i.test(key)
      ? readWireDumps(value, false).map((message) => ({ ...message, extent: undefined }))
      : [],
  );
}

/** Fields come in any order. */
function requestFirst(pieces: Piece[]): Piece[] {
  const [request, response] = ["request", "response"].map((side) => pieces.find((it) => it.side === side));
  return pieces.length === 2 && request && response ? [request, { ...response, sameRecord: true }] : pieces;
}

function withoutIndent(passage: Passage): Passage {
  const indent = /^([ \t]+)(?:[A-Z]+ \S+ )?HTTP\/\d.*\n\1[\w-]+:/m.exec(passage.text)?.[1];
  return indent ? replace(passage, new RegExp(`^${indent}`, "gm"), () => "") : passage;
}

export const wireDump: Dialect = {
  id: "wire-dump",
  family: "wire",
  detail: "dump",
  read(record) {
    const inConsole = record.kind === "console";
    let pieces: Piece[] = [];
    if (record.message.text.includes("HTTP/")) {
      pieces = readWireDumps(inConsole ? record.message : withoutIndent(record.message), inConsole);
    }
    if (pieces.length === 0) pieces = requestFirst(readFields(record));
    if (pieces.length === 0) return undefined;
    const id = idAmongFields(record.fields);
    return id ? pieces.map((piece) => ({ ...piece, id })) : pieces;
  },
  follow: readLooseLines,
};
