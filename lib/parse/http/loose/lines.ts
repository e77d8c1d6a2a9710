import type { Passage } from "../../../source/passage";
import type { LogRecord } from "../../log/record";
import { unescapeJsonText } from "../../values/escapes";
import type { Piece, Side } from "../dialect";
import { headerLine, headersOfValue, looksLikeHeaderName } from "../header-text";
import { endOfJson, endOfLine, endOfString, skipSpace, startsJson } from "../text";
import { readPhrase, sideNamedIn } from "./phrase";

/** A source file's name, a level, or the mark of a transcript. */
const LEAD = /^(?:\s+|[\w./@-]+\.go(?::\d+(?::| \+0x\w+|$)|:)|\[(?:DEBUG|TRACE|INFO|debug|trace)\]|[<>]+(?= |$))*/;
/** Where a line's words end and its headers or body begin. */
const CONTENT =
  /(?<![\w/.=&?-])(?:(?:req(?:uest)?|resp?(?:onse)?|raw|json)[_.-]?)?(?:(headers?)|(body|payload|data|content|parameters))(?: \([^)\n]{0,30}\))?(?: is| was)?(?: ?[:=]+ ?|\] | -+> | (?=[{[])|\s*$)|(?<=^|[\s:=,(])(?:&?\{|map\[|\[\s*[{"\]]|<\?xml)/i;
const HEADER = /^([A-Za-z][\w-]*) ?: +(.*)$/;
const PART_LABEL = /^\W*(?:(?:http|api|request|req|full|sending) ?)*(?:method|verb|ur[il]|path|endpoint)\W/i;
const MAY_NAME_CALL = /(?<!\d)[1-5]\d\d(?![\w/-])|\b(?:get|post|put|patch|delete|head|options)\b/i;
const NO_BODY = /^(?:<nil>|<none>|<empty>|\(empty\)|null|nil)$/i;
const RULE = /^\W*$|^[-=*#~]{3,}/;
const LONGEST_PHRASE = 4000;
const MOST_TURNS = 4;

interface Value {
  text: string;
  end: number;
}

/** The value that starts at `from`: JSON to its end, a quoted string, or else the rest of the line or record. */
function readValue(text: string, from: number): Value {
  const lineEnd = endOfLine(text, from);
  // Some loggers put the body's length on the label's line.
  const start = skipSpace(
    text,
    /^ ?\[\d+\]$/.test(text.slice(from, lineEnd)) && lineEnd < text.length ? lineEnd : from,
  );
  const quote = text[start];
  const inner = quote === "'" || quote === '"' || quote === "`" ? start + 1 : start;
  if (startsJson(text, inner) && !/^[{[]+\\"/.test(text.slice(inner, inner + 6))) {
    const end = endOfJson(text, inner);
    return end < 0 ? { text: text.slice(inner), end: text.length } : { text: text.slice(inner, end), end };
  }
  if (quote === '"') {
    const end = endOfString(text, inner);
    return { text: unescapeJsonText(text.slice(inner, end)), end };
  }
  if (inner > start) return { text: text.slice(inner, lineEnd).split(quote, 1)[0], end: lineEnd };
  if (start > lineEnd && readPhrase(text.slice(start, endOfLine(text, start))).status)
    return { text: "", end: lineEnd };
  const end = start > lineEnd || quote === "<" ? endOfBlock(text, start) : lineEnd;
  return { text: text.slice(start, end).trim(), end };
}

function endOfBlock(text: string, from: number): number {
  const stop = /\n(?:[-=*#~]{6,}|\W*(?:Response|Status)\b)/gi;
  stop.lastIndex = from;
  return stop.exec(text)?.index ?? text.length;
}

class LineReader {
  readonly pieces: Piece[] = [];
  private readonly text: string;
  /** The side that the record's lines have lately spoken of. */
  private side: Side | undefined;

  /** `inMessage`: bare headers and bodies belong to a message that is already open. */
  constructor(
    private readonly passage: Passage,
    private inMessage: boolean,
  ) {
    this.text = passage.text;
  }

  read(): Piece[] | undefined {
    const { text } = this;
    for (let at = 0; at < text.length; at = endOfLine(text, at) + 1) {
      // A body can be followed by more on its line: `PUT /a body: {…} status: 200`.
      for (let turn = 0; turn < MOST_TURNS; turn++) {
        const from = at;
        at = this.readFrom(from, turn > 0);
        if (at === from || this.pieces.length === 0) break;
      }
    }
    return this.pieces.length > 0 ? this.pieces : undefined;
  }

  /** Reads a line, or with `isRest` what is left of one. Gives the offset after a body, or else `from`. */
  private readFrom(from: number, isRest: boolean): number {
    const whole = this.text.slice(from, Math.min(endOfLine(this.text, from), from + LONGEST_PHRASE));
    const lead = (LEAD.exec(whole) as RegExpExecArray)[0];
    const mark = /[<>]/.exec(lead)?.[0] ?? "";
    const line = whole.slice(lead.length).trimEnd();
    const header = HEADER.exec(line);
    if (header && isHeader(header[1], header[2])) {
      if (this.inMessage) this.push({ headers: headerLine(header[1], header[2]) }, from, from + whole.length);
      return from;
    }
    const content = CONTENT.exec(line);
    const phrase = `${mark}${mark && " "}${line.slice(0, content?.index)}`;
    const call = isRest ? this.readTail(phrase) : readCall(phrase, this.inMessage);
    const named = sideNamedIn(phrase + (content?.[0] ?? ""));
    this.side = call?.side ?? named ?? this.side;
    if (call) {
      this.push(call, from, from + whole.length);
      this.inMessage = true;
    }
    if (!content) return from;
    const isBare = !content[1] && !content[2];
    if (!call && !this.claims(phrase, isBare, named))
      return isBare ? this.skipValue(from + lead.length + content.index) : from;
    return this.readContent(content, from, from + lead.length, call ? undefined : this.side);
  }

  /** After a body, a status may follow, or the call that a response is for: `200 OK {…} <- GET /a`. */
  private readTail(phrase: string): Piece | undefined {
    const call = readCall(phrase);
    if (call?.side !== "request") return call;
    const response = this.pieces.findLast((piece) => piece.status !== undefined);
    if (response) Object.assign(response, { method: call.method, url: call.url });
    return undefined;
  }

  /** Whether a line that names no call holds a part of one, and not just any value that the provider prints. */
  private claims(phrase: string, isBare: boolean, named: Side | undefined): boolean {
    if (RULE.test(phrase)) return this.inMessage || !isBare;
    if (!named || readPhrase(phrase).complaint) return false;
    return !isBare || /(?:request|response)(?:(?: \w+)?:|.* [A-Z]+ \S*\/\S*) *$/i.test(phrase);
  }

  private skipValue(from: number): number {
    const end = endOfJson(this.text, from);
    return end < 0 ? this.text.length : end;
  }

  private readContent(content: RegExpExecArray, lineStart: number, offset: number, side: Side | undefined): number {
    const [{ length }, headers, body] = content;
    const from = offset + content.index + (headers || body ? length : 0);
    if (headers) return this.readHeaders(lineStart, from, side);
    const value = readValue(this.text, from);
    // A Go value is the client's own structure, not what was sent.
    const isGoValue = /^(?:&\{|map\[|\{\w)/.test(value.text);
    const text = NO_BODY.test(value.text) ? "" : value.text;
    if (!isGoValue) this.push({ side, body: text, wording: "" }, lineStart, value.end);
    return value.end;
  }

  private readHeaders(lineStart: number, from: number, side: Side | undefined): number {
    const rest = this.text.slice(from, endOfLine(this.text, from));
    const bodyLabel = /[ ,|]+(?:body|payload)[:=] ?/i.exec(rest);
    const value = rest.slice(0, bodyLabel?.index).trim();
    this.push({ side, headers: value && headersOfValue(value), wording: "" }, lineStart, from + rest.length);
    this.inMessage = true;
    if (!bodyLabel) return from;
    const body = readValue(this.text, from + bodyLabel.index + bodyLabel[0].length);
    this.push({ side, body: body.text, wording: "" }, lineStart, body.end);
    return body.end;
  }

  private push(piece: Piece, from: number, to: number): void {
    piece.extent = { passage: this.passage, from, to };
    this.pieces.push(piece);
  }
}

function isHeader(name: string, value: string): boolean {
  return (
    looksLikeHeaderName(name) &&
    !/^(?:status|re[qs]\w*|http)-(?!id)/i.test(name) &&
    !/^[A-Z]{3,7} (?:\/|http)/.test(value)
  );
}

function readCall(phrase: string, followsCall = false): Piece | undefined {
  if (!MAY_NAME_CALL.test(phrase) && !PART_LABEL.test(phrase)) return undefined;
  const said = readPhrase(phrase, followsCall);
  if (said.status !== undefined) return { ...said, side: "response" };
  if (said.complaint || /resp|succe|complete|finish|done|took/i.test(said.wording ?? "")) return undefined;
  if (said.method && said.url) return { ...said, side: "request" };
  // The method and the URL may each have a line of their own.
  return (said.method || said.url) && PART_LABEL.test(phrase) ? { ...said, side: "request" } : undefined;
}

/** The calls that a record's lines name, and the headers and bodies that they label. */
export function readWordedLines({ kind, message }: LogRecord): Piece[] | undefined {
  return kind === "log" ? new LineReader(message, false).read() : undefined;
}

/** The same for a record that continues a message, in which a header or a body may stand bare. */
export function readLooseLines({ kind, message }: LogRecord): Piece[] | undefined {
  if (kind !== "log") return undefined;
  if (NO_BODY.test(message.text)) return [{ body: "" }];
  return /^\W*$/.test(message.text) && !/[{[]/.test(message.text) ? [] : new LineReader(message, true).read();
}
