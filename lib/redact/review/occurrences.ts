import { decode, isContinuation, NEWLINE, RETURN } from "../../text/bytes";
import type { Edit } from "../rewrite/edits";
import { keptEdits } from "../rewrite/kept-edits";
import { type Lines, lineCursor, placedMatches } from "../rewrite/placed";
import { fateOf, type Replacements } from "../rewrite/replacements";
import { findMatches, type Search } from "../rewrite/search";
import type { Range } from "../rewrite/spellings";
import { applyEdits } from "../rewrite/splice";
import { linesOf } from "../rewrite/view";
import type { Segment } from "../segment";
import type { Excerpt, PlaceInContext } from "./types";

export interface Tally {
  count: number;
  input: number;
  line: number;
}

export interface PlacesArgs {
  replacements: Replacements;
  /** Undefined for a word that is no entry. */
  entry: number | undefined;
  /** Finds the value itself, for one that is kept or goes only where it is that value. */
  search: Search;
  limit: number;
  reveal: boolean;
}

const CONTEXT_BYTES = 80;
const LONGEST_SHOWN = 300;
const HIDDEN = "••••••••";

function* blocksOf({ input, source, blocks }: Segment): Generator<{ bytes: Uint8Array; lines: Lines }> {
  for (let block = blocks[0]; block < blocks[1]; block++) {
    yield { bytes: source.bytes(block), lines: linesOf(source, input, block) };
  }
}

export type Tallies = Map<number, Tally>;

export function tallyOf(segment: Segment, find: (bytes: Uint8Array, lines: Lines) => Edit[]): Tallies {
  const tallies: Tallies = new Map();
  for (const { bytes, lines } of blocksOf(segment)) addMatches(tallies, find(bytes, lines), bytes, lines);
  return tallies;
}

function addMatches(tallies: Tallies, matches: readonly Edit[], bytes: Uint8Array, lines: Lines): void {
  const lineAt = lineCursor(bytes, lines);
  for (const { entry, from, isRest } of matches) {
    const known = tallies.get(entry);
    if (known) known.count += isRest ? 0 : 1;
    else tallies.set(entry, { count: 1, input: lines.input, line: lineAt(from) });
  }
}

/** How often each entry is replaced, and where first. */
export function tally({ replacements }: { replacements: Replacements }): (segment: Segment) => Tallies {
  return (segment) => tallyOf(segment, (bytes, lines) => keptEdits(replacements).of(bytes, lines));
}

export interface Census {
  replaced: Tallies;
  staying: Tallies;
}

/**
 * That, and how often each entry's text stays. Both come from the very edits that an export makes.
 * `placedOnly` finds the entries that the rewriter does not search for everywhere.
 */
export function census({
  replacements,
  placedOnly,
}: {
  replacements: Replacements;
  placedOnly: Search;
}): (segment: Segment) => Census {
  return (segment) => {
    const found: Census = { replaced: new Map(), staying: new Map() };
    for (const { bytes, lines } of blocksOf(segment)) {
      const edits = keptEdits(replacements).of(bytes, lines);
      const matches = replacements.layers.flatMap(({ placed }) => placedMatches(placed, bytes, lines));
      for (const { search } of [...replacements.layers, { search: placedOnly }]) findMatches(search, bytes, matches);
      addMatches(found.replaced, edits, bytes, lines);
      addMatches(found.staying, onceEach(outside(matches, edits)), bytes, lines);
    }
    return found;
  };
}

/** Several searches may find a value at one place. */
function onceEach(matches: readonly Edit[]): Edit[] {
  const ends = new Map<number, number>();
  return matches.filter(({ entry, from, to }) => {
    const end = ends.get(entry) ?? 0;
    ends.set(entry, Math.max(end, to));
    return from >= end;
  });
}

export function addTallies(sums: Tallies, tallies: Tallies): void {
  for (const [entry, found] of tallies) {
    const earlier = sums.get(entry);
    if (earlier) earlier.count += found.count;
    else sums.set(entry, found);
  }
}

export async function sumTallies(segments: AsyncIterable<Tallies>): Promise<Tallies> {
  const sums: Tallies = new Map();
  for await (const tallies of segments) addTallies(sums, tallies);
  return sums;
}

export function placesOf({
  replacements,
  entry,
  search,
  limit,
  reveal,
}: PlacesArgs): (segment: Segment) => PlaceInContext[] {
  return (segment) => {
    const places: PlaceInContext[] = [];
    let othersLeft = limit;
    let replacedLeft = limit;
    for (const { bytes, lines } of blocksOf(segment)) {
      const edits = keptEdits(replacements).of(bytes, lines);
      const replaced = edits.filter((edit) => edit.entry === entry && !edit.isRest).slice(0, replacedLeft);
      const others = outside(findMatches(search, bytes), edits).slice(0, othersLeft);
      replacedLeft -= replaced.length;
      othersLeft -= others.length;
      const lineAt = lineCursor(bytes, lines);
      const isHidden = (edit: Edit): boolean =>
        fateOf(replacements, edit.entry) === "credential" && !(reveal && edit.entry === entry);
      for (const range of [...replaced, ...others].sort((a, b) => a.from - b.from)) {
        const parts = excerptRanges(bytes, range, edits);
        const within = ({ from, to }: Range): Edit[] => edits.filter((edit) => edit.from >= from && edit.to <= to);
        places.push({
          input: segment.input,
          line: lineAt(range.from),
          original: excerpt(bytes, parts, (part) => masked(bytes, part, within(part).filter(isHidden))),
          redacted: excerpt(bytes, parts, (part) =>
            decode(applyEdits(replacements, bytes, within(part), part.from, part.to)),
          ),
          replaced: replaced.includes(range),
        });
      }
    }
    return places;
  };
}

/** Those of the matches that no edit touches. */
export function outside(matches: Edit[], edits: readonly Edit[]): Edit[] {
  let next = 0;
  return matches
    .sort((a, b) => a.from - b.from)
    .filter(({ from, to }) => {
      while (next < edits.length && edits[next].to <= from) next++;
      return next === edits.length || edits[next].from >= to;
    });
}

/** What lies before a range, the range, and what follows on its line. No edit is ever parted. */
function excerptRanges(bytes: Uint8Array, range: Range, edits: readonly Edit[]): [Range, Range, Range] {
  const parted = (offset: number): Edit | undefined => edits.find(({ from, to }) => from < offset && offset < to);
  const [from, to] = [parted(range.from)?.from ?? range.from, parted(range.to)?.to ?? range.to];
  let [start, end] = [from, to];
  while (start > 0 && !endsLine(bytes[start - 1]) && (from - start < CONTEXT_BYTES || isContinuation(bytes[start])))
    start--;
  while (end < bytes.length && !endsLine(bytes[end]) && (end - to < CONTEXT_BYTES || isContinuation(bytes[end]))) end++;
  return [
    { from: parted(start)?.from ?? start, to: from },
    { from, to },
    { from: to, to: parted(end)?.to ?? end },
  ];
}

/** Beyond either end of the bytes there is none, which ends a line too. */
function endsLine(byte: number | undefined): boolean {
  return byte === undefined || byte === NEWLINE || byte === RETURN;
}

function excerpt(
  bytes: Uint8Array,
  [before, text, after]: [Range, Range, Range],
  show: (range: Range) => string,
): Excerpt {
  const [start, end] = [before.from - 1, after.to].map((at) => (endsLine(bytes[at]) ? "" : "…"));
  return {
    before: start + show(before).slice(-LONGEST_SHOWN),
    text: shortened(show(text)),
    after: shortened(show(after) + end),
  };
}

export function shortened(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

function masked(bytes: Uint8Array, { from, to }: Range, hidden: readonly Range[]): string {
  const starts = [from, ...hidden.map((range) => range.to)];
  return starts.map((start, index) => decode(bytes, start, hidden[index]?.from ?? to)).join(HIDDEN);
}
