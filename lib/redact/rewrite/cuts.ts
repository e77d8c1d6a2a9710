import type { LogRecord } from "../../parse/log/record";
import { readRecords } from "../../parse/log/records";
import { type Passage, replace, type Span } from "../../source/passage";
import type { LineRange, Source } from "../../source/source";
import { encode, unitsBetween } from "../../text/bytes";
import type { ScanOptions, Segment } from "../segment";
import type { Placement } from "./placed";
import { findMatches, inOrder, type Search } from "./search";

// A value may lie across the cut of an overlong, wrapped or chunked line, where no search of the lines can find it.

/** The lines of the records that have cuts, by `segmentKey` of the segment in which they start. */
export type Cuts = ReadonlyMap<string, readonly LineRange[]>;

/** Reading a few lines too many is cheaper than decoding their block twice. */
const MERGED_GAP = 100;
const FEW_LINES = 20_000;
/** More come from learning, after which the workers are idle and have the readers compiled. */
const FEW_VALUES = 20;
/** As long as an escape that is escaped again. */
const ESCAPE_BYTES = 12;
const CHUNK_SIZE = /\r?\n(?!0\s)[0-9a-f]{1,8}\r?\n/g;

export function segmentKey(input: number, lines: LineRange): string {
  return `${input}:${lines[0]}`;
}

export function hasSeveralChunks(text: string): boolean {
  return text.includes("chunked") && (text.match(CHUNK_SIZE)?.length ?? 0) > 1;
}

export function hasCut({ first, last, rejoined, message, fields }: LogRecord): boolean {
  if (rejoined) return true;
  return last > first && (hasSeveralChunks(message.text) || fields.some(({ value }) => hasSeveralChunks(value.text)));
}

/** Makes a scan visit only the segments in which a record with a cut starts. */
export function whereCut(cuts: Cuts, valuesSought: number): ScanOptions {
  const cutLines = [...cuts.values()].flat().reduce((sum, [first, last]) => sum + last - first + 1, 0);
  return {
    where: (input, lines) => cuts.has(segmentKey(input, lines)),
    phase: "learning",
    brief: valuesSought <= FEW_VALUES && cutLines < FEW_LINES,
  };
}

export function addRange(ranges: LineRange[], { first, last }: LogRecord): void {
  const previous = ranges.at(-1);
  if (previous && first <= previous[1] + MERGED_GAP) previous[1] = Math.max(previous[1], last);
  else ranges.push([first, last]);
}

/** The texts, put together again, of the records with cuts that start in a segment. */
export function* rejoinedPassages(source: Source, { input, lines }: Segment, cuts: Cuts): Generator<Passage> {
  for (const range of cuts.get(segmentKey(input, lines)) ?? []) {
    for (const record of readRecords(source, range)) {
      if (!hasCut(record)) continue;
      for (const passage of [record.message, ...record.fields.map(({ value }) => value)]) {
        if (passage.text === "") continue;
        yield hasSeveralChunks(passage.text) ? replace(passage, CHUNK_SIZE, () => "") : passage;
      }
    }
  }
}

/** Gives the spans behind ranges of a passage's bytes, which must be asked for in order of their starts. */
export function byteLocator(passage: Passage, bytes: Uint8Array): (from: number, to: number) => Span[] {
  if (bytes.length === passage.text.length) return (from, to) => passage.locate(from, to);
  let [offset, index] = [0, 0];
  return (from, to) => {
    index += unitsBetween(bytes, offset, from);
    offset = from;
    return passage.locate(index, index + unitsBetween(bytes, from, to));
  };
}

export interface CutsArgs {
  search: Search;
  cuts: Cuts;
  /** The entries that go only inside a phrase. */
  parts: ReadonlySet<number>;
}

/** Finds known values across cuts. What the settings make of them is decided when a block is rewritten. */
export function acrossCuts({ search, cuts, parts }: CutsArgs): (segment: Segment) => Placement[] {
  return (segment) => {
    const placements: Placement[] = [];
    for (const passage of rejoinedPassages(segment.source, segment, cuts)) {
      const bytes = encode(passage.text);
      const locate = byteLocator(passage, bytes);
      const locateBefore = byteLocator(passage, bytes);
      let cutPhraseEnd = 0;
      for (const { from, to, entry, casing, form } of inOrder(findMatches(search, bytes))) {
        const spans = locate(from, to);
        // After a cut, the rest of an escape looks like the start of the value's word.
        const start = gluedFrom(bytes, from);
        const isCut = spans.length > 1 || (start < from && locateBefore(start, from).length > 1);
        if (search.phrases.has(entry)) cutPhraseEnd = isCut ? Math.max(cutPhraseEnd, to) : cutPhraseEnd;
        else if (parts.has(entry) ? to <= cutPhraseEnd : isCut) {
          placements.push({ input: segment.input, spans, entry, casing, form });
        }
      }
    }
    return placements;
  };
}

/** Where the printable ASCII starts that leads up to `at`, no further back than an escape is long. */
function gluedFrom(bytes: Uint8Array, at: number): number {
  let start = at;
  while (at - start < ESCAPE_BYTES && bytes[start - 1] > 32 && bytes[start - 1] < 127) start--;
  return start;
}
