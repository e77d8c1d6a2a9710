import type { Entry } from "./entry";
import { splitFields } from "./fields";
import { readInnerHead } from "./head";
import type { Field } from "./record";
import { HEADER, WIRE_START } from "./shapes";

// What a provider prints reaches the log as "unexpected data", in trimmed pieces of at most 1,024 bytes.
// Redaction changes their lengths, so it is their content that says how they join.

const TITLE =
  /^(?:(?:-{3,}|={3,}|#{3,}|\*{3,}) ?(?!BEGIN |END |End )[[A-Za-z]|http\.Re(?:quest|sponse) \(dump\)|panic: )/;
const LINE_START = /^(?:~~~ [A-Z]|(?:BODY|HEADERS|STATUS|PROTO|HOST) *:)/;
/** A shorter piece was not cut, unless redaction has shrunk it. */
const SHORT_PIECE = 600;

/** The piece that the entry carries, under the name of its stream. */
export function stdioPiece({ text, fields, head }: Entry): Field | undefined {
  if (head === undefined || !text.text.startsWith("unexpected data")) return undefined;
  const own = (fields ?? splitFields(text).fields).filter(({ key }) => key !== "@module");
  return own.length === 1 && /:std(?:out|err)$/.test(own[0].key) ? own[0] : undefined;
}

export function startsNewPrint(piece: string): boolean {
  return readInnerHead(piece) !== undefined || TITLE.test(piece) || WIRE_START.test(piece);
}

/** What stood between two pieces before they were trimmed. */
export function gapBetween(previous: string, next: string): "" | "\n" {
  if (previous.length < SHORT_PIECE && !endsInsideValue(previous)) return "\n";
  const startsRule = /^(?:-{40}|={40})/.test(next) && !previous.endsWith(next[0]);
  const startsHeader = HEADER.test(next) && !previous.endsWith("-");
  const startsBody = /^[{[<]/.test(next) && HEADER.test(lastLine(previous));
  return startsRule || startsHeader || startsBody || LINE_START.test(next) ? "\n" : "";
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf("\n") + 1);
}

function endsInsideValue(piece: string): boolean {
  const line = lastLine(piece);
  return line.includes("REDACTED-") || (line.includes('"') && !/[}\]]"?$/.test(line));
}
