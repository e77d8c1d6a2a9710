import { type Passage, replace } from "../../../../source/passage";
import type { LogRecord } from "../../../log/record";
import { unescapeGo } from "../../../values/escapes";
import type { Dialect, Piece } from "../../dialect";
import { readLooseLines } from "../../loose/lines";
import { idAmongFields } from "../../loose/roles";
import { findStartLine, readWireMessage, type StartLine, type WireMessage } from "../../wire";

// A wire dump under any banner or none: in a message, in a field's value, or pasted on its own. Datadog, OCI,
// Cloudflare 3.32 to 4, and clients generated from OpenAPI write these.
const COMPLAINT = /error|fail|unable|unexpected|could not|with body|│/i;
const NUMBERED_BANNER =
  /\b(?:request|response) (?:#|(?:\| )?id[:= ] ?)?(\d+|[0-9a-f-]{36})(?![\w:/.-])|^\[([\w-]*\d[\w-]*)\]/im;
const NAMED_CALL = /(?:\b([A-Z]{3,7}) )?(https?:\/\/[^\s"]*[^\s":,.)\]])/;
const ESCAPED_DUMP = /^(?:[A-Z]{3,7} \S+ HTTP\/1\.1\\r\\nHost: |HTTP\/\d\.\d \d{3}[^\n\\]{0,60}\\r\\n)/;
/** What stands before a start line, and again before the header under it. */
const MARGIN = /^([^\n]{1,40}?)(?:[A-Z]{3,7} \S+ )?HTTP\/\d.*\n\1[\w-]+: /gm;
const SHORTEST_DUMP = "HTTP/2 200\n".length;
const BANNER_CHARS = 300;
/** How far below an `Error:` heading a dump is taken to be part of the error's text. */
const ERROR_CHARS = 1200;
const LAST_ERROR = /^(?:Error|Warning): +\S(?![\s\S]*(?:```|\n#{1,6} |\n(?:Error|Warning): ))[\s\S]*/m;
/** An error that goes on in the dump: no empty line parts them, or its last words announce one. */
const LEADS_INTO_DUMP = /(?:\S[^\S\n]*\n?|(?::|(?:request|response) (?:diagnostics|details|dump|log))\s*)$/i;

/** A plan's heredoc is indented, and a logged error quotes its dump. */
function isQuoted({ prefix }: StartLine, inConsole: boolean): boolean {
  return COMPLAINT.test(prefix) || (inConsole && prefix !== "" && !/(?:request|response):? *$/i.test(prefix));
}

/** The printed error above a dump, up to the first dump under it. */
function errorAbove(text: string, { from }: StartLine): string | undefined {
  const error = LAST_ERROR.exec(text.slice(Math.max(from - ERROR_CHARS, 0), from))?.[0];
  return error?.slice(0, findStartLine(error, 0)?.from);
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
    const error = inConsole ? errorAbove(text, start) : undefined;
    if (isQuoted(start, inConsole) || (error !== undefined && LEADS_INTO_DUMP.test(error))) continue;
    if (error !== undefined) message.complaint = true;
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
  const pieces: Piece[] = [];
  for (const { key, value } of record.fields) {
    if (value.text.length < SHORTEST_DUMP || !value.text.includes("HTTP/") || /err|diagnostic/i.test(key)) continue;
    const dump = ESCAPED_DUMP.test(value.text) ? unescapeGo(value) : value;
    if (dump.text.includes("\n"))
      for (const message of readWireDumps(dump, false)) pieces.push({ ...message, extent: undefined });
  }
  return pieces;
}

/** Fields come in any order. */
function requestFirst(pieces: Piece[]): Piece[] {
  const [request, response] = ["request", "response"].map((side) => pieces.find((it) => it.side === side));
  return pieces.length === 2 && request && response ? [request, { ...response, sameRecord: true }] : pieces;
}

function withoutMargins(passage: Passage): Passage {
  const margins = new Set(Array.from(passage.text.matchAll(MARGIN), (match) => match[1]));
  if (margins.size === 0) return passage;
  const patterns = [...margins]
    .slice(0, 2)
    .map((margin) => margin.replace(/[^\w\s]/g, "\\$&").replace(/(?<=\S) $/, " ?"));
  return replace(passage, new RegExp(`^(?:${patterns.join("|")})`, "gm"), () => "");
}

export const wireDump: Dialect = {
  id: "wire-dump",
  family: "wire",
  detail: "dump",
  read(record) {
    const inConsole = record.kind === "console";
    let pieces: Piece[] = [];
    if (record.message.text.includes("HTTP/")) {
      pieces = readWireDumps(inConsole ? record.message : withoutMargins(record.message), inConsole);
    }
    if (pieces.length === 0) pieces = requestFirst(readFields(record));
    if (pieces.length === 0) return undefined;
    const id = idAmongFields(record.fields);
    return id ? pieces.map((piece) => ({ ...piece, id })) : pieces;
  },
  follow: readLooseLines,
};
