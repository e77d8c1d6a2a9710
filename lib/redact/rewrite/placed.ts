import type { Span } from "../../source/passage";
import { advance, NEWLINE, newlinesBetween } from "../../text/bytes";
import type { Casing } from "./casing";
import { casingIn, type Form, formIn, type Match, packSpelling } from "./spellings";

/** An edit that is bound to a position. The placeholder goes whole into the first span, and the others are emptied. */
export interface Placement {
  input: number;
  spans: readonly Span[];
  entry: number;
  casing: Casing;
  form?: Form;
}

/** Rows of input, line, from, to, entry and manner, in order of position. */
export type Placed = Int32Array;

const ROW = 6;
const REST = 64;

export function packPlacements(placements: readonly Placement[]): Placed {
  const rows = placements.flatMap(({ input, spans, entry, casing, form = "plain" }) => {
    const manner = packSpelling(form, casing);
    return spans
      .filter(({ from, to }) => to > from)
      .map(({ line, from, to }, index) => [input, line, from, to, entry, index > 0 ? REST : manner]);
  });
  rows.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
  const placed = new Int32Array(rows.length * ROW);
  for (const [index, row] of rows.entries()) placed.set(row, index * ROW);
  return placed;
}

function firstRowFrom(placed: Placed, input: number, line: number): number {
  let low = 0;
  for (let high = placed.length / ROW; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((placed[middle * ROW] - input || placed[middle * ROW + 1] - line) < 0) low = middle + 1;
    else high = middle;
  }
  return low * ROW;
}

/** Whole lines of an input: from `firstLine` up to, and without, `endLine`. */
export interface Lines {
  input: number;
  firstLine: number;
  endLine: number;
}

/** Each span on these lines, with its entry. */
export function* spansOn(placed: Placed, { input, firstLine, endLine }: Lines): Generator<Span & { entry: number }> {
  for (
    let row = firstRowFrom(placed, input, firstLine);
    placed[row] === input && placed[row + 1] < endLine;
    row += ROW
  ) {
    const [, line, from, to, entry] = placed.subarray(row, row + ROW);
    yield { line, from, to, entry };
  }
}

/** Turns rising offsets into the numbers of their lines. */
export function lineCursor(bytes: Uint8Array, { firstLine }: Lines): (offset: number) => number {
  let [line, last] = [firstLine, 0];
  return (offset) => {
    line += newlinesBetween(bytes, last, offset);
    last = offset;
    return line;
  };
}

/** The edits on these lines, with columns turned into offsets of their bytes. */
export function placedMatches(placed: Placed, bytes: Uint8Array, { input, firstLine, endLine }: Lines): Match[] {
  const matches: Match[] = [];
  let [line, column, offset] = [firstLine, 0, 0];
  for (
    let row = firstRowFrom(placed, input, firstLine);
    placed[row] === input && placed[row + 1] < endLine;
    row += ROW
  ) {
    const [, wanted, from, to, entry, manner] = placed.subarray(row, row + ROW);
    if (line < wanted) column = 0;
    for (; line < wanted; line++) offset = bytes.indexOf(NEWLINE, offset) + 1;
    offset = advance(bytes, offset, from - column);
    column = from;
    matches.push({
      from: offset,
      to: advance(bytes, offset, to - from),
      entry,
      form: formIn(manner % REST),
      casing: casingIn(manner % REST),
      isPlaced: true,
      isRest: manner === REST,
    });
  }
  return matches;
}
