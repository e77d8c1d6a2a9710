import type { ExchangeRow } from "../../engine/exchange-rows";
import { type Place, type RedactedSource, readLines } from "../../source/source";
import { withoutColoursText } from "../../text/colours";
import { headLength } from "../log/log-lines";
import { escapeLiteral, marksIn } from "../text/pattern";
import { clip, type Mark } from "../text/text";

const MOST_LINES = 60;
const LINES_BEFORE_WORD = 12;
const URL_CHARS = 300;
const LINE_CHARS = 2000;
const CHARS_BEFORE_WORD = 300;

export interface ExcerptLine {
  line: number;
  /** Without its date, level and logger. */
  text: string;
  marks: Mark[];
}

export interface Excerpt {
  lines: ExcerptLine[];
  /** The call that the lines are of, since a logger's own record of it is hard to read. */
  call: { index: number; text: string } | undefined;
}

export function excerptOf(
  source: RedactedSource,
  exchanges: readonly ExchangeRow[],
  place: Place,
  word: string,
): Excerpt {
  const startsHere = (message: ExchangeRow["response"]): boolean =>
    message?.place.input === place.input && message.place.lines[0] === place.lines[0];
  const row = exchanges.find(({ request, response }) => startsHere(request) || startsHere(response));
  return {
    lines: linesOf(source, place, word),
    call: row && { index: row.index, text: describeCall(row, startsHere(row.request)) },
  };
}

function describeCall({ method, url, operation, status }: ExchangeRow, isRequest: boolean): string {
  const call = `${operation ? `${operation}: ` : ""}${method} ${clip(url, URL_CHARS)}`;
  return isRequest ? call : `${status} for ${call}`;
}

/** The lines of a place, or of a long one those around the first that has the word. */
function linesOf(source: RedactedSource, { lines }: Place, word: string): ExcerptLine[] {
  const pattern = new RegExp(word === "" ? "(?!)" : `(?<![a-z\\d])${escapeLiteral(word)}(?![a-z\\d])`, "gi");
  const find = (text: string, from: number): Mark | undefined => {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    return match ? { from: match.index, to: pattern.lastIndex } : undefined;
  };
  let found = lines[0];
  for (const text of word === "" ? [] : readLines(source, lines)) {
    if (find(text, 0)) break;
    found++;
  }
  const isFar = found <= lines[1] && found - lines[0] >= MOST_LINES - LINES_BEFORE_WORD;
  const first = isFar ? found - LINES_BEFORE_WORD : lines[0];
  return Array.from(readLines(source, [first, Math.min(lines[1], first + MOST_LINES - 1)]), (whole, at) => {
    const plain = withoutColoursText(whole);
    const rest = plain.slice(headLength(plain));
    const column = find(rest, 0)?.from ?? 0;
    const start = column > LINE_CHARS - CHARS_BEFORE_WORD ? column - CHARS_BEFORE_WORD : 0;
    const text = (start > 0 ? "…" : "") + clip(rest.slice(start), LINE_CHARS);
    return { line: first + at, text, marks: marksIn(text, { find, mayMatch: () => true }) };
  });
}
