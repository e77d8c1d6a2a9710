import type { Passage } from "../../source/passage";
import { skipHeaders } from "../values/headers";
import type { Piece, Side } from "./dialect";
import { endOfJson, endOfLine, skipSpace, startsJson } from "./text";
import { withHost } from "./url";

// HTTP as Go's `httputil.Dump*` and `curl -i` print it: a start line, headers, an empty line and the body.

export interface StartLine {
  side: Side;
  method: string | undefined;
  target: string | undefined;
  status: number | undefined;
  /** What stands before it on its line. */
  prefix: string;
  /** The offsets of its line and of the next. */
  from: number;
  next: number;
}

export type WireMessage = Piece & Required<Pick<Piece, "extent" | "headers">>;

const REQUEST_LINE = /(?<![A-Za-z])([A-Z]{3,10}) +((?:\/|https?:\/\/)\S*) +HTTP\/\d(?:\.\d)?\s*$/;
/** Go sends a raw query as it is, and some loggers unescape a target, so one may hold spaces. */
const SPACED_REQUEST_LINE = /^(GET|POST|PUT|PATCH|DELETE|HEAD) (\/.*) HTTP\/\d(?:\.\d)?\s*$/;
const STATUS_LINE = /HTTP\/\d(?:\.\d)? +([1-5]\d\d)(?: [\w ().'-]{0,80})?(?: \(Error: .*)?\s*$/;
const LONGEST_START_LINE = 16_384;
const HOST = /^host: *(\S+)/im;
const HAS_BODY = /^(?:content-length: *[1-9]|transfer-encoding:)/im;
const BOUNDARY = /^content-type: *multipart\/.*boundary="?([^\s";]+)/im;
const CLOSING_RULE = /\n[ \t]*-{53}(?![\w-])/g;
const LAST_CHUNK = /\n0\r?(?:\n|$)/g;
const FRAME = /^(?:```|[ \t]*(?!-----(?:BEGIN|END) (?!RE[QS]|HTTP))(?:[-=*#~_]{4,}|-{3}[[ ].*-{3}))/gm;
const NO_BODY_START = String.raw`(?![{[<]|[-=\x60]{3}|.*HTTP\/\d|[0-9a-f]{1,8}\r?\n|\w+=.*&)`;
const MORE_HEADERS = String.raw`[A-Za-z]+(?:-\w+)+: |(?:Host|Date|Accept|Authorization): |(?:[A-Z]\w*: .*\r?\n){1,8}(?:\r?\n|[A-Za-z]+(?:-\w+)+: )`;
/** The rest of headers that were folded, wrapped or torn: the empty line or more headers come after it. */
const STRAY_LINES = new RegExp(
  String.raw`${NO_BODY_START}[^\r\n]+\r?\n(?=\r?\n)|(?:${NO_BODY_START}[^\r\n]+\r?\n){1,4}?(?=${MORE_HEADERS})`,
  "y",
);

/** The first request or status line at or after `from`, which is the start of a line. */
export function findStartLine(text: string, from: number): StartLine | undefined {
  for (let at = text.indexOf("HTTP/", from); at >= 0; ) {
    const start = Math.max(text.lastIndexOf("\n", at) + 1, from);
    const end = endOfLine(text, at);
    const next = Math.min(end + 1, text.length);
    const found = end - start < LONGEST_START_LINE && readStartLine(text.slice(start, end), start, next);
    if (found) return found;
    at = text.indexOf("HTTP/", end);
  }
  return undefined;
}

function readStartLine(line: string, from: number, next: number): StartLine | undefined {
  const request = REQUEST_LINE.exec(line) ?? SPACED_REQUEST_LINE.exec(line);
  if (request) {
    const prefix = line.slice(0, request.index);
    return { side: "request", method: request[1], target: request[2], status: undefined, prefix, from, next };
  }
  const response = STATUS_LINE.exec(line);
  // An interim answer and a proxy's come before the real one.
  if (!response || /^10[023]/.test(response[1]) || /connection established/i.test(line)) return undefined;
  const prefix = line.slice(0, response.index);
  return { side: "response", method: undefined, target: undefined, status: Number(response[1]), prefix, from, next };
}

function endOfHeaders(text: string, from: number): number {
  let end = skipHeaders(text, from);
  for (STRAY_LINES.lastIndex = end; STRAY_LINES.test(text); STRAY_LINES.lastIndex = end) {
    end = skipHeaders(text, STRAY_LINES.lastIndex);
  }
  return end;
}

/** Where a body ends that no frame closes. Lengths are no guide: indenting and redaction change them. */
function endOfBody(text: string, from: number, { side, method }: StartLine, headers: string): number {
  const boundary = BOUNDARY.exec(headers)?.[1];
  if (boundary && text.startsWith(`--${boundary}`, from)) {
    const last = text.indexOf(`--${boundary}--`, from);
    return last < 0 ? text.length : endOfLine(text, last);
  }
  const limit = findStartLine(text, from)?.from ?? text.length;
  const rest = text.slice(from, limit);
  if (startsJson(rest, 0)) {
    const end = endOfJson(rest, 0);
    if (end >= 0 && rest[skipSpace(rest, end)] !== "{") return from + end;
  } else if (/^[0-9a-f]{1,8}\r?\n/.test(rest)) {
    LAST_CHUNK.lastIndex = 0;
    if (LAST_CHUNK.test(rest)) return from + LAST_CHUNK.lastIndex;
  } else if (/^content-length: *0\s*$/im.test(headers)) return from;
  else if (side === "request" && !HAS_BODY.test(headers) && !method?.startsWith("P")) return from;
  FRAME.lastIndex = 0;
  return from + (FRAME.exec(rest)?.index ?? rest.length);
}

/** The message that begins with that line. Give `end` if a frame tells where it ends. */
export function readWireMessage(passage: Passage, start: StartLine, end?: number): WireMessage {
  const { text } = passage;
  const headersEnd = endOfHeaders(text, start.next);
  const headers = text.slice(start.next, headersEnd);
  const { side, method, target, status, from } = start;
  const url = target && withHost(target, HOST.exec(headers)?.[1]);
  const bodyStart = skipSpace(text, headersEnd);
  const body = text.slice(bodyStart, end ?? endOfBody(text, bodyStart, start, headers)).trimEnd();
  const to = body ? bodyStart + body.length : headersEnd;
  return { side, method, url, status, headers, body, extent: { passage, from, to } };
}

export function firstWireMessage(passage: Passage): WireMessage | undefined {
  const start = findStartLine(passage.text, 0);
  return start && readWireMessage(passage, start);
}

/** The message after each match of a global pattern, up to the SDK's closing rule or the next match. */
export function readFramedMessages(passage: Passage, opening: RegExp): [RegExpExecArray, WireMessage][] {
  const { text } = passage;
  const messages: [RegExpExecArray, WireMessage][] = [];
  opening.lastIndex = 0;
  for (let frame = opening.exec(text); frame; ) {
    const from = opening.lastIndex;
    const following = opening.exec(text);
    const framed = text.slice(0, following?.index);
    const start = findStartLine(framed, from);
    if (start) {
      CLOSING_RULE.lastIndex = start.from;
      messages.push([frame, readWireMessage(passage, start, CLOSING_RULE.exec(framed)?.index)]);
    }
    frame = following;
  }
  return messages;
}
