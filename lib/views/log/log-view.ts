import { Recent } from "../../base/recent";
import type { RedactedSource } from "../../source/source";
import type { Search } from "../text/pattern";
import { clip, type Mark, PAGE_CHARS, pageOf, type TextPage } from "../text/text";
import { LineIndex } from "./line-index";
import { FilteredLog, type FilterScope, type LogFilter } from "./log-filter";
import { BlockLines, headLength, type LineLevel } from "./log-lines";
import { type Hit, LogSearch } from "./log-search";

const ROW_CHARS = 1000;
/** Of a line whose first match lies further on: how much of its start is shown, and how much before the match. */
const START_CHARS = 200;
const LEAD_CHARS = 100;

export interface LogRow {
  line: number;
  level: LineLevel;
  text: string;
  /** Where the date, level and logger end. */
  head: number;
  marks: Mark[];
  /** How much of the line is left out. */
  moreChars: number;
  /** A filter hides the line above. */
  afterGap: boolean;
}

/** One input, as the Log screen asks for it. */
export class LogView {
  private readonly blocks: BlockLines;
  private readonly filters = new Recent<Promise<FilteredLog>>(3);
  private readonly searches = new Recent<LogSearch>(2);
  private lineIndex: LineIndex | undefined;

  constructor(
    private readonly source: RedactedSource,
    private readonly scopeOf: (filter: LogFilter) => Promise<FilterScope>,
  ) {
    this.blocks = new BlockLines(source);
  }

  /** Only a filter by phase or resource has to wait for the analysis. */
  filtered(filter: LogFilter): Promise<FilteredLog> {
    return this.filters.get(filter, async () => {
      const scope = filter.phase === "" && filter.resource === "" ? {} : await this.scopeOf(filter);
      return new FilteredLog(this.source, () => this.index(), filter, scope);
    });
  }

  search(search: Search): LogSearch {
    return this.searches.get(search, () => new LogSearch(this.source, search));
  }

  /** The line's row, or that of the next one that is shown. None if the filter has not got that far. */
  async rowOf(filter: LogFilter, line: number): Promise<{ row: number | undefined; hidden: boolean }> {
    const { lines } = await this.filtered(filter);
    const row = lines.positionOf(line);
    return row < lines.length ? { row, hidden: lines.at(row) !== line } : { row: undefined, hidden: true };
  }

  async rows(filter: LogFilter, search: Search | null, from: number, to: number): Promise<LogRow[]> {
    const { lines, readsRecords } = await this.filtered(filter);
    const levels = readsRecords ? this.index() : this.blocks;
    return lines.slice(from, to).map((line, offset) => {
      const whole = this.blocks.text(line);
      const column = search && whole.length > ROW_CHARS ? this.search(search).columnOf(line, whole) : undefined;
      const text = excerptOf(whole, column ?? 0);
      return {
        line,
        level: levels.level(line),
        text,
        head: headLength(text),
        marks: search ? this.search(search).marks(text) : [],
        moreChars: Math.max(whole.length - ROW_CHARS, 0),
        afterGap: from + offset > 0 && lines.at(from + offset - 1) < line - 1,
      };
    });
  }

  hits(search: Search, from: number, to: number): Hit[] {
    return this.search(search).hits(from, to, this.blocks);
  }

  /** Without a page, the one that holds the line's first match. */
  linePage(line: number, page: number | null, search: Search | null): TextPage & { marks: Mark[] } {
    const text = this.blocks.text(line);
    const found = search && this.search(search);
    const shown = pageOf(text, page ?? Math.floor((found?.columnOf(line, text) ?? 0) / PAGE_CHARS));
    return { ...shown, marks: found?.marks(shown.text) ?? [] };
  }

  private index(): LineIndex {
    this.lineIndex ??= new LineIndex(this.source);
    return this.lineIndex;
  }
}

function excerptOf(line: string, column: number): string {
  if (column < ROW_CHARS - LEAD_CHARS) return clip(line, ROW_CHARS);
  return `${clip(line, START_CHARS)} …${clip(line.slice(column - LEAD_CHARS), ROW_CHARS - START_CHARS)}`;
}
