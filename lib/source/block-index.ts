import { Problem } from "../errors";
import { LIMITS } from "../limits";
import { type ByteStore, readChunks } from "./store";

/** Decoding is five to ten times faster in pieces of this size than in megabytes. */
export const BLOCK_BYTES = 64 * 1024;

const LINE_FEED = 10;

/** Where each block starts, in bytes and in lines. Both lists end with one entry for the end of the input. */
export interface BlockIndex {
  offsets: Float64Array;
  firstLines: Int32Array;
}

/** Reads the store once, yielding the bytes read so far. */
export function* indexBlocks(name: string, store: ByteStore, blockBytes = BLOCK_BYTES): Generator<number, BlockIndex> {
  const start = hasByteOrderMark(store) ? 3 : 0;
  const offsets = [start];
  const firstLines = [1];
  let line = 1;
  let lineStart = start;
  let nextBlock = start + blockBytes;
  let read = start;
  for (const chunk of readChunks(store, start)) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) {
      lineStart = read + at + 1;
      line++;
      if (lineStart < nextBlock) continue;
      offsets.push(lineStart);
      firstLines.push(line);
      nextBlock = lineStart + blockBytes;
    }
    read += chunk.length;
    if (read - lineStart > LIMITS.lineBytes) throw lineTooLong(name, line);
    yield read;
  }
  if (offsets.at(-1) !== store.size) {
    offsets.push(store.size);
    firstLines.push(lineStart < store.size ? line + 1 : line);
  }
  return { offsets: Float64Array.from(offsets), firstLines: Int32Array.from(firstLines) };
}

function hasByteOrderMark(store: ByteStore): boolean {
  return store.size >= 3 && store.read(0, 3).join() === "239,187,191";
}

function lineTooLong(name: string, line: number): Problem {
  const limit = LIMITS.lineBytes / 2 ** 20;
  return new Problem("too-large", `Line ${line} of ${name} is longer than ${limit} MiB. Delete or split that line.`);
}
