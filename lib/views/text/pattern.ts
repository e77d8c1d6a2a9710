import { Problem } from "../../base/errors";
import { compileExpression } from "../../text/expression";
import type { Mark } from "./text";

const LONGEST_EXPRESSION = 1000;
const MOST_MARKS = 200;
/** A long text is searched in slices. A match that lies across two is found if it is shorter than their overlap. */
const SLICE_CHARS = 64_000;
const OVERLAP_CHARS = 2000;

export interface Search {
  text: string;
  regex: boolean;
  matchCase: boolean;
}

export interface Pattern {
  /** The first match that starts at or after `from`. */
  find(text: string, from: number): Mark | undefined;
  /** False only if no line of this text can match. */
  mayMatch(lines: string): boolean;
}

export function compilePattern(search: Search): Pattern {
  if (search.text.length > LONGEST_EXPRESSION) {
    throw new Problem("bad-request", `Search for at most ${LONGEST_EXPRESSION} characters.`);
  }
  return search.regex ? expressionPattern(search) : literalPattern(search);
}

export function escapeLiteral(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function literalPattern({ text, matchCase }: Search): Pattern {
  const literal = new RegExp(escapeLiteral(text), matchCase ? "g" : "gi");
  function find(within: string, from: number): Mark | undefined {
    literal.lastIndex = from;
    const match = literal.exec(within);
    return match ? { from: match.index, to: literal.lastIndex } : undefined;
  }
  return { find, mayMatch: (lines) => find(lines, 0) !== undefined };
}

function expressionPattern(search: Search): Pattern {
  const expression = compileExpression(search.text, search.matchCase, "bad-request");
  function find(text: string, from: number): Mark | undefined {
    if (from === 0 && !expression.test(text)) return undefined;
    const matcher = expression.matcher(text);
    return from <= text.length && matcher.find(from) ? { from: matcher.start(), to: matcher.end() } : undefined;
  }
  return { find, mayMatch: () => true };
}

/** The matches to highlight in a text that is short enough to draw. */
export function marksIn(text: string, pattern: Pattern): Mark[] {
  const marks: Mark[] = [];
  for (let mark = pattern.find(text, 0); mark && marks.length < MOST_MARKS; ) {
    if (mark.to > mark.from) marks.push(mark);
    mark = pattern.find(text, Math.max(mark.to, mark.from + 1));
  }
  return marks;
}

/** The first match in a text of any length. Yields `progress` between the slices of a long one. */
export function* findInSlices(text: string, pattern: Pattern, progress: number): Generator<number, Mark | undefined> {
  for (let start = 0; ; start += SLICE_CHARS) {
    const end = start + SLICE_CHARS + OVERLAP_CHARS;
    // A slice's edges are not the text's: `^` and `$` must not match there.
    const mark = pattern.find(text.slice(start, end), start === 0 ? 0 : 1);
    if (mark && (end >= text.length || mark.from <= SLICE_CHARS))
      return { from: start + mark.from, to: start + mark.to };
    if (end >= text.length) return undefined;
    yield progress;
  }
}

/** An address that is known in full stands for itself alone; any other text, for the addresses that hold it. */
export function addressMatcher(text: string, known: boolean): (address: string) => boolean {
  const lowerCase = text.toLowerCase();
  return (address) => (known ? address === text : address.toLowerCase().includes(lowerCase));
}
