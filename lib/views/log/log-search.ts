import { blockCount, type RedactedSource } from "../../source/source";
import { withoutColoursText } from "../../text/colours";
import { Job, type ListState, type Work } from "../lists/job";
import { RangeList } from "../lists/range-list";
import { compilePattern, findInSlices, marksIn, type Pattern, type Search } from "../text/pattern";
import { clip, type Mark } from "../text/text";
import { type BlockLines, headLength, linesOfBlock } from "./log-lines";

const BEFORE_HIT = 60;
const HIT_CHARS = 300;
/** A hit further into its line than this is remembered, so that drawing it does not search the line again. */
const FAR_COLUMN = 10_000;

export interface Hit {
  line: number;
  column: number;
  /** The part of the line around the first match, without its head unless the match is there. */
  text: string;
  marks: Mark[];
}

/** The lines of one input that match, as far as it has been searched. */
export class LogSearch {
  readonly lines = new RangeList();
  private readonly farColumns = new Map<number, number>();
  private readonly pattern: Pattern;
  private readonly job = new Job(this.search());

  constructor(
    private readonly source: RedactedSource,
    search: Search,
  ) {
    this.pattern = compilePattern(search);
  }

  advance(): ListState {
    return { ...this.job.advance(), count: this.lines.length };
  }

  hits(from: number, to: number, blocks: BlockLines): Hit[] {
    return this.lines.slice(from, to).map((line) => {
      const whole = blocks.text(line);
      const column = this.columnOf(line, whole);
      const head = headLength(whole);
      const first = column >= head ? head : 0;
      const start = Math.max(column - BEFORE_HIT, first);
      const text = (start > first ? "…" : "") + clip(whole.slice(start), HIT_CHARS);
      return { line, column, text, marks: this.marks(text) };
    });
  }

  rowOf(line: number): number | null {
    const row = this.lines.positionOf(line);
    return row < this.lines.length && this.lines.at(row) === line ? row : null;
  }

  /** The next hit after a line, or the one before it, round the ends of those found so far. */
  next(line: number, direction: 1 | -1): number | undefined {
    const { lines } = this;
    if (lines.length === 0) return undefined;
    const row = direction === 1 ? lines.positionOf(line + 1) : lines.positionOf(line) - 1;
    return lines.at((row + lines.length) % lines.length);
  }

  /** Where a line's first match starts; 0 if it has none. */
  columnOf(line: number, text: string): number {
    return this.farColumns.get(line) ?? this.pattern.find(text.slice(0, 2 * FAR_COLUMN), 0)?.from ?? 0;
  }

  marks(text: string): Mark[] {
    return marksIn(text, this.pattern);
  }

  private *search(): Work {
    const { source, pattern } = this;
    for (let block = 0; block < blockCount(source); block++) {
      const progress = block / blockCount(source);
      yield progress;
      const text = withoutColoursText(source.text(block));
      if (!pattern.mayMatch(text)) continue;
      let line = source.firstLines[block];
      for (const lineText of linesOfBlock(source, block, text)) {
        const mark = yield* findInSlices(lineText, pattern, progress);
        if (mark) this.lines.add(line);
        if (mark && mark.from > FAR_COLUMN) this.farColumns.set(line, mark.from);
        line++;
      }
    }
  }
}
