import { Recent } from "../../base/recent";
import { readHead, readInnerHead } from "../../parse/log/head";
import { isWrapperNote, type Level, type LogRecord } from "../../parse/log/record";
import { readRecords } from "../../parse/log/records";
import { blockOfLine, type RedactedSource } from "../../source/source";
import { withoutColoursText } from "../../text/colours";

/** `output` is what Terraform printed rather than logged: progress, plans, errors. */
export const LINE_LEVELS = ["output", "trace", "debug", "info", "warn", "error"] as const satisfies readonly (
  | Level
  | "output"
)[];

export type LineLevel = (typeof LINE_LEVELS)[number];

/** A record's head is looked for this many blocks above the line that is shown. */
const LOOK_BACK = 2;

export function levelOf(record: LogRecord): LineLevel {
  return record.kind === "log" ? (record.level ?? "debug") : "output";
}

/** How much of a line is its date, level and logger, with those that a provider put before its own text. */
export function headLength(line: string): number {
  const outer = readHead(line);
  if (!outer) return 0;
  return outer.length + (readInnerHead(line.slice(outer.length))?.length ?? 0);
}

/** The lines of a block's text as they are shown: without line ends. */
export function linesOfBlock(source: RedactedSource, block: number, text: string): string[] {
  const count = source.firstLines[block + 1] - source.firstLines[block];
  return text.split("\n", count).map((line) => (line.endsWith("\r") ? line.replace(/\r{1,9}$/, "") : line));
}

/** Reads single lines of one input, keeping the blocks around the viewport. */
export class BlockLines {
  private readonly texts = new Recent<string[]>(8);
  private readonly levels = new Recent<LineLevel[]>(64);

  constructor(private readonly source: RedactedSource) {}

  text(line: number): string {
    const { source } = this;
    const block = blockOfLine(source, line);
    const lines = this.texts.get(block, () => linesOfBlock(source, block, withoutColoursText(source.text(block))));
    return lines[line - source.firstLines[block]] ?? "";
  }

  level(line: number): LineLevel {
    const block = blockOfLine(this.source, line);
    return this.levels.get(block, () => this.readLevels(block))[line - this.source.firstLines[block]];
  }

  private readLevels(block: number): LineLevel[] {
    const { firstLines } = this.source;
    const [first, end] = [firstLines[block], firstLines[block + 1]];
    const levels = new Array<LineLevel>(end - first).fill("output");
    for (const record of readRecords(this.source, [firstLines[Math.max(block - LOOK_BACK, 0)], end - 1])) {
      if (record.last >= first && !isWrapperNote(record))
        levels.fill(levelOf(record), Math.max(record.first - first, 0), record.last - first + 1);
    }
    return levels;
  }
}
