import { Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { refuseUtf16Lines } from "./encoding";
import { type ByteStore, readChunks } from "./store";

/** Decoding is five to ten times faster in pieces of this size than in megabytes. */
export const BLOCK_BYTES = 64 * 1024;

/**
 * One `│` makes all of a block's text two bytes a character, and everything done with it slower. So a block also ends
 * where plain ASCII does, to within this many bytes.
 */
const PIECE_BYTES = 2048;

const LINE_FEED = 10;
const MOST_COUNTED = 255;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

interface Tally {
  lineFeeds: number;
  flags: number;
}

/** Where each block starts, in bytes and in lines. These two lists end with one entry for the end of the input. */
export interface BlockIndex {
  offsets: Float64Array;
  firstLines: Int32Array;
  /** 1 for each block that is ASCII without NULs. */
  plain: Uint8Array;
  /** The first line with bytes that are not UTF-8. */
  firstInvalidLine: number | undefined;
}

/** Reads the store once, yielding the bytes read so far. Throws a `Problem` if it is partly UTF-16. */
export function* indexBlocks(name: string, store: ByteStore, blockBytes = BLOCK_BYTES): Generator<number, BlockIndex> {
  const pieceBytes = Math.min(blockBytes, PIECE_BYTES);
  const offsets: number[] = [];
  const firstLines: number[] = [];
  const plain: number[] = [];
  let read = hasByteOrderMark(store) ? 3 : 0;
  let lineStart = read;
  let piece = { start: read, line: 1, lineFeeds: 0, flags: 0 };
  let firstInvalidLine: number | undefined;

  function checkEncoding(bytes: Uint8Array): void {
    const text = decoder.decode(bytes);
    if (text.includes("\0")) refuseUtf16Lines(name, text.split("\n"), piece.line);
    if (firstInvalidLine !== undefined || !text.includes("\ufffd")) return;
    // The file may hold that character itself, so it is the bytes that tell.
    const differs = encoder.encode(text).findIndex((byte, at) => byte !== bytes[at]);
    if (differs < 0) return;
    firstInvalidLine = piece.line + bytes.subarray(0, differs).filter((byte) => byte === LINE_FEED).length;
  }

  /** `chunk` holds the bytes from `read` on. */
  function endPiece(end: number, chunk?: Uint8Array): void {
    const isPlain = piece.flags === 0 ? 1 : 0;
    if (!isPlain) {
      const inChunk = piece.start >= read ? chunk?.subarray(piece.start - read, end - read) : undefined;
      checkEncoding(inChunk ?? store.read(piece.start, end - piece.start));
    }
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
      if (lineFeed >= 0) endPiece(read + to, chunk);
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
    firstInvalidLine,
  };
}

/** Counts line feeds, and sets a flag for any NUL or high bit. */
function tally(view: DataView, from: number, to: number, into: Tally): void {
  let at = from;
  while (at + 4 <= to) at = tallyWords(view, at, Math.min(to - 3, at + MOST_COUNTED * 4), into);
  for (; at < to; at++) {
    const byte = view.getUint8(at);
    into.flags |= (byte | (byte - 1)) & 0x80;
    into.lineFeeds += byte === LINE_FEED ? 1 : 0;
  }
}

/** Four bytes at a time, with a counter in each byte of `counts`. Gives the offset that it got to. */
function tallyWords(view: DataView, from: number, before: number, into: Tally): number {
  let counts = 0;
  let flags = 0;
  let at = from;
  for (; at < before; at += 4) {
    const word = view.getInt32(at, true);
    flags |= word | (word - 0x01010101);
    const other = word ^ 0x0a0a0a0a;
    counts = (counts + ((~(((other & 0x7f7f7f7f) + 0x7f7f7f7f) | other) >>> 7) & 0x01010101)) | 0;
  }
  into.lineFeeds += (counts & 255) + ((counts >>> 8) & 255) + ((counts >>> 16) & 255) + (counts >>> 24);
  into.flags |= (flags >>> 7) & 0x01010101;
  return at;
}

function hasByteOrderMark(store: ByteStore): boolean {
  return store.size >= 3 && store.read(0, 3).join() === "239,187,191";
}

function lineTooLong(name: string, line: number): Problem {
  const limit = LIMITS.lineBytes / 2 ** 20;
  return new Problem("too-large", `Line ${line} of ${name} is longer than ${limit} MiB. Delete or split that line.`);
}
