import { blockCount, type LineRange, type RedactedSource } from "../../source/source";
import { Job, type ListState, type Work } from "../lists/job";
import { RangeList } from "../lists/range-list";
import type { LineIndex } from "./line-index";
import { type LineLevel, linesOfBlock } from "./log-lines";

/** An empty text lets everything through. */
export interface LogFilter {
  hiddenLevels: LineLevel[];
  /** Hides what Terraform itself logs below a warning. */
  hideCore: boolean;
  provider: string;
  resource: string;
  phase: string;
}

/** What the analysis knows of the filter's phase and resource, in one input. */
export interface FilterScope {
  phase?: LineRange[];
  resource?: { ranges: LineRange[]; mention: RegExp };
}

const CHATTER: ReadonlySet<LineLevel> = new Set(["trace", "debug", "info"]);

/** The lines of one input that pass a filter, as far as it has been read. */
export class FilteredLog {
  readonly lines = new RangeList();
  readonly readsRecords: boolean;
  private readonly job = new Job(this.collect());

  constructor(
    private readonly source: RedactedSource,
    private readonly index: () => LineIndex,
    private readonly filter: LogFilter,
    private readonly scope: FilterScope,
  ) {
    this.readsRecords = filter.hiddenLevels.length > 0 || filter.hideCore || filter.provider !== "";
  }

  advance(): ListState {
    return { ...this.job.advance(), count: this.lines.length };
  }

  private *collect(): Work {
    const { source, scope } = this;
    if (!this.readsRecords && !scope.phase && !scope.resource) return this.lines.add(1, source.lineCount);
    const index = this.readsRecords ? this.index() : undefined;
    const inPhase = within(scope.phase ?? [[1, source.lineCount]]);
    const inResource = within(scope.resource?.ranges ?? [[1, source.lineCount]]);
    for (let block = 0; block < blockCount(source); block++) {
      const [first, end] = [source.firstLines[block], source.firstLines[block + 1]];
      index?.readThrough(end - 1);
      const mentions = this.mentionsIn(block);
      for (let line = first; line < end; line++) {
        const inScope = inPhase(line) && (inResource(line) || mentions[line - first]);
        if (inScope && (!index || this.passes(index, line))) this.lines.add(line);
      }
      yield (block + 1) / blockCount(source);
    }
  }

  private passes(index: LineIndex, line: number): boolean {
    const { hiddenLevels, hideCore, provider } = this.filter;
    const level = index.level(line);
    if (hiddenLevels.includes(level)) return false;
    if (provider !== "") return index.provider(line) === provider;
    return !(hideCore && index.provider(line) === undefined && CHATTER.has(level));
  }

  private mentionsIn(block: number): boolean[] {
    const mention = this.scope.resource?.mention;
    if (!mention) return [];
    const text = this.source.text(block);
    return mention.test(text) ? linesOfBlock(this.source, block, text).map((line) => mention.test(line)) : [];
  }
}

/** A test for lines that come in rising order. The ranges may overlap. */
function within(ranges: readonly LineRange[]): (line: number) => boolean {
  const sorted = ranges.toSorted((a, b) => a[0] - b[0]);
  let next = 0;
  let coveredTo = 0;
  return (line) => {
    for (; next < sorted.length && sorted[next][0] <= line; next++) coveredTo = Math.max(coveredTo, sorted[next][1]);
    return line <= coveredTo;
  };
}
