import { gapMark, sliceHeading } from "../../model/progress/slice-marks";
import { comparePlaces } from "../../model/run/places";
import { type Traits, traitsOf } from "../../parse/log/traits";
import { CUT_MARK, cutMark, goesOn, looksWrapped, WHOLE_MARK } from "../../parse/log/wraps";
import { blockOfLine, type LineRange, type Place, type RedactedSource, readLines } from "../../source/source";
import { type DerivedBlock, derivedSource, fixedBlock } from "../derived";

/** Lines that lie in one block of the source, and how many were left out just before them. */
interface Piece {
  lines: LineRange;
  gap: number;
}

/** A log of only some lines of an input, under a heading and with each gap marked. */
export interface CutSource extends RedactedSource {
  readonly input: number;
  readonly kept: number;
}

/** Gaps of up to this many lines are closed if the lines are empty. */
const BLANK_GAP = 3;

/** An input of which nothing is kept is left out. */
export function cutSources(
  sources: readonly RedactedSource[],
  places: readonly Place[],
  profile?: string,
): CutSource[] {
  const ordered = places.toSorted(comparePlaces);
  return sources.flatMap((source, input) => {
    const ranges = merged(
      source,
      ordered.filter((place) => place.input === input),
    );
    return ranges.length === 0 ? [] : [{ ...cutSource(source, ranges, profile), input, kept: linesIn(ranges) }];
  });
}

function merged(source: RedactedSource, ordered: readonly Place[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const { lines } of ordered) {
    const previous = ranges.at(-1);
    if (previous && isBlank(source, [previous[1] + 1, lines[0] - 1])) previous[1] = Math.max(previous[1], lines[1]);
    else ranges.push([...lines]);
  }
  return ranges;
}

function isBlank(source: RedactedSource, gap: LineRange): boolean {
  const length = linesIn([gap]);
  return length <= 0 || (length <= BLANK_GAP && [...readLines(source, gap)].every((line) => line.trim() === ""));
}

function cutSource(source: RedactedSource, ranges: readonly LineRange[], profile: string | undefined): RedactedSource {
  const blocks = [fixedBlock(`${sliceHeading(linesIn(ranges), source.lineCount, profile)}\n`)];
  for (const [block, pieces] of piecesByBlock(source, ranges)) blocks.push(blockOf(source, block, pieces));
  const rest = source.lineCount - (ranges.at(-1)?.[1] ?? 0);
  if (rest > 0) blocks.push(fixedBlock(`${gapMark(rest)}\n`));
  return derivedSource(source.name, blocks);
}

function linesIn(ranges: readonly LineRange[]): number {
  return ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

function piecesByBlock(source: RedactedSource, ranges: readonly LineRange[]): Map<number, Piece[]> {
  const byBlock = new Map<number, Piece[]>();
  let previous = 0;
  for (const [first, last] of ranges) {
    for (let line = first; line <= last; line = previous + 1) {
      const block = blockOfLine(source, line);
      const pieces = byBlock.get(block) ?? [];
      byBlock.set(block, pieces);
      const end = Math.min(last, source.firstLines[block + 1] - 1);
      pieces.push({ lines: [line, end], gap: line - previous - 1 });
      previous = end;
    }
  }
  return byBlock;
}

function blockOf(source: RedactedSource, block: number, pieces: readonly Piece[]): DerivedBlock {
  const start = source.firstLines[block];
  return {
    lineCount: linesIn(pieces.map(({ lines }) => lines)) + pieces.filter(({ gap }) => gap > 0).length,
    text(): string {
      const all = withWrapsMarked(source.text(block).split("\n"), traitsOf(source));
      const texts = pieces.map(({ lines: [first, last], gap }) => {
        const kept = all.slice(first - start, last - start + 1).join("\n");
        return gap > 0 ? `${gapMark(gap)}\n${kept}\n` : `${kept}\n`;
      });
      return texts.join("");
    },
  };
}

/** A reader learns the width of a console that wrapped the log from many lines, and a slice may have too few. */
function withWrapsMarked(lines: string[], traits: Traits): string[] {
  if (!traits.wrapped) return lines;
  const texts = lines.map((line) => line.replace(/\r+$/, ""));
  return texts.map((text, index) => {
    const isMarked = text.endsWith(CUT_MARK) || text.endsWith(WHOLE_MARK);
    const next = texts[index + 1];
    const continues = !isMarked && looksWrapped(text, traits) && next && goesOn(text, next, traits);
    return continues ? text + cutMark(text, traits) + lines[index].slice(text.length) : lines[index];
  });
}
