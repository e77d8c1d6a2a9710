import { Problem } from "../errors";
import { LIMITS } from "../limits";
import { type ByteStore, readChunks } from "./store";

/** Decoding is five to ten times faster in pieces of this size than in megabytes. */
export const BLOCK_BYTES = 64 * 1024;

/**
 * One `│` makes all of a block's text two bytes a character, and everything done with it slower. So a block also ends
 * where plain ASCII does, to within this many bytes.
 */
const PIECE_BYTES = 2048;

const LINE_FEED = 10;

/** Where each block starts, in bytes and in lines. These two lists end with one entry for the end of the input. */
export interface BlockIndex {
  offsets: Float64Array;
  firstLines: Int32Array;
  /** 1 for each block that is ASCII without NULs, and so needs no repair. */
  plain: Uint8Array;
}

/** Reads the store once, yielding the bytes read so far. */
export function* indexBlocks(name: string, store: ByteStore, blockBytes = BLOCK_BYTES): Generator<number, BlockIndex> {
  const pieceBytes = Math.min(blockBytes, PIECE_BYTES);
  const offsets: number[] = [];
  const firstLines: number[] = [];
  const plain: number[] = [];
  let read = hasByteOrderMark(store) ? 3 : 0;
  let lineStart = read;
  let piece = { start: read, line: 1, lineFeeds: 0, flags: 0 };

  function endPiece(end: number): void {
    const isPlain = piece.flags === 0 ? 1 : 0;
    if (plain.at(-1) !== isPlain || piece.start - offsets[offsets.length - 1] >= blockBytes) {
      offsets.push(piece.start);
      firstLines.push(piece.line);
      plain.push(isPlain);
    }
    piece = { start: end, line: piece.line + piece.lineFeeds, lineFeeds: 0, flags: 0 };
  }

  for (const chunk of readChunks(store, read)) {
    const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    for (let from = 0; from < chunk.length; ) {
      const lineFeed = chunk.indexOf(LINE_FEED, Math.max(piece.start + pieceBytes - 1 - read, from));
      const to = lineFeed < 0 ? chunk.length : lineFeed + 1;
      tally(view, from, to, piece);
      if (lineFeed >= 0) endPiece(read + to);
      from = to;
    }
    const lastLineFeed = chunk.lastIndexOf(LINE_FEED);
    if (lastLineFeed >= 0) lineStart = read + lastLineFeed + 1;
    read += chunk.length;
    if (read - lineStart > LIMITS.lineBytes) throw lineTooLong(name, piece.line + piece.lineFeeds);
    yield read;
  }
  if (piece.start < read) endPiece(read);
  offsets.push(read);
  firstLines.push(lineStart < read ? piece.line + 1 : piece.line);
  return {
    offsets: Float64Array.from(offsets),
    firstLines: Int32Array.from(firstLines),
    plain: Uint8Array.from(plain),
  };
}

/** Counts line feeds, and sets a flag for any NUL or high bit, four bytes at a time. */
function tally(view: DataView, from: number, to: number, into: { lineFeeds: number; flags: number }): void {
  let lineFeeds = 0;
  let flags = 0;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const word = view.getInt32(at, true);
    flags |= word | (word - 0x01010101);
    const other = word ^ 0x0a0a0a0a;
    const marks = ~(((other & 0x7f7f7f7f) + 0x7f7f7f7f) | other) & 0x80808080;
    lineFeeds += Math.imul(marks >>> 7, 0x01010101) >>> 24;
  }
  for (; at < to; at++) {
    const byte = view.getUint8(at);
    flags |= byte | (byte - 1);
    if (byte === LINE_FEED) lineFeeds++;
  }
  into.lineFeeds += lineFeeds;
  if (flags & 0x80808080) into.flags = 1;
}

function hasByteOrderMark(store: ByteStore): boolean {
  return store.size >= 3 && store.read(0, 3).join() === "239,187,191";
}

function lineTooLong(name: string, line: number): Problem {
  const limit = LIMITS.lineBytes / 2 ** 20;
  return new Problem("too-large", `Line ${line} of ${name} is longer than ${limit} MiB. Delete or split that line.`);
}
