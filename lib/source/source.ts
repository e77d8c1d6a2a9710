import { lastAtMost } from "../base/sorted";

/** The first and last line, counted from 1. */
export type LineRange = [first: number, last: number];

/** Lines of one input. Line numbers are the same before and after redaction. */
export interface Place {
  input: number;
  lines: LineRange;
}

/** Text read by blocks of whole lines, about 64 kB each. Reading is synchronous, so do it off the page's thread. */
export interface Source {
  readonly name: string;
  readonly lineCount: number;
  /** The number of each block's first line, and then `lineCount + 1`. */
  readonly firstLines: ArrayLike<number>;
  /** Valid UTF-8 with its line ends and no BOM. May be a view of a shared buffer: copy before changing or transferring. */
  bytes(block: number): Uint8Array;
  /** The same, decoded. */
  text(block: number): string;
}

/** The user's own text. Only `lib/redact` and the Review screen may look at it. */
export interface RawSource extends Source {
  readonly side: "raw";
}

/** Text below the wall: all that the analysis, the views and the exports accept. */
export interface RedactedSource extends Source {
  readonly side: "redacted";
}

export function blockCount(source: Source): number {
  return source.firstLines.length - 1;
}

export function blockOfLine({ firstLines }: Source, line: number): number {
  return Math.max(Math.min(lastAtMost(firstLines, line), firstLines.length - 2), 0);
}

/** The text of each line in the range, without its line end. */
export function* readLines(source: Source, [first, last]: LineRange = [1, source.lineCount]): Generator<string> {
  for (let block = blockOfLine(source, first); block < blockCount(source); block++) {
    const start = source.firstLines[block];
    if (start > last) return;
    const lines = source.text(block).split("\n");
    const end = Math.min(last + 1, source.firstLines[block + 1]);
    for (let line = Math.max(first, start); line < end; line++) yield withoutCarriageReturns(lines[line - start]);
  }
}

function withoutCarriageReturns(line: string): string {
  let end = line.length;
  while (line.charCodeAt(end - 1) === 13) end--;
  return line.slice(0, end);
}

/** A copy that does not keep its parent alive: in V8 a slice of 13 characters or more pins the whole block. */
export function detach(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
