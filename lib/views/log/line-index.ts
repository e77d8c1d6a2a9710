import { isWrapperNote, type LogRecord } from "../../parse/log/record";
import { readRecords } from "../../parse/log/records";
import type { RedactedSource } from "../../source/source";
import { LINE_LEVELS, type LineLevel, levelOf } from "./log-lines";

const LEVEL_BITS = 3;
const MOST_PROVIDERS = 2 ** (16 - LEVEL_BITS) - 1;

/** The level and provider of each line of one input, in two bytes a line. It is read only as far as a filter has got. */
export class LineIndex {
  private readonly codes: Uint16Array;
  private readonly providers: (string | undefined)[] = [undefined];
  private readonly records: Iterator<LogRecord>;
  /** Lines before this one are known. */
  end = 1;

  constructor(private readonly source: RedactedSource) {
    this.codes = new Uint16Array(source.lineCount + 1);
    this.records = readRecords(source);
  }

  readThrough(line: number): void {
    while (this.end <= Math.min(line, this.source.lineCount)) {
      const { done, value: record } = this.records.next();
      this.end = done ? this.source.lineCount + 1 : record.first;
      if (done) return;
      if (isWrapperNote(record)) continue;
      const code = (this.providerCode(record.provider) << LEVEL_BITS) | LINE_LEVELS.indexOf(levelOf(record));
      // Another record's lines may lie between this one's. It comes later, and overwrites them.
      this.codes.fill(code, record.first, record.last + 1);
    }
  }

  level(line: number): LineLevel {
    return LINE_LEVELS[this.codes[line] % 2 ** LEVEL_BITS];
  }

  provider(line: number): string | undefined {
    return this.providers[this.codes[line] >> LEVEL_BITS];
  }

  private providerCode(provider: string | undefined): number {
    const known = this.providers.indexOf(provider);
    if (known >= 0) return known;
    return this.providers.length < MOST_PROVIDERS ? this.providers.push(provider) - 1 : 0;
  }
}
