import { isAlphanumeric, isDigit, isLower, isUpper, LOWERED, poolOf, viewOf } from "./bytes";
import { createFilter, type Filter, hash8At, nextHit8, powerOfTwo } from "./filter";

/** So many random-looking characters of a credential go even without the rest, which a cut may have parted them from. */
export const PIECE = 12;
/** More credentials than this that share eight bytes share a prefix, and any of them will do. */
const MOST_CANDIDATES = 32;

/** Every eight bytes of the random-looking stretches of credentials. */
export interface PieceIndex {
  /** The stretches, each followed by a zero. */
  bytes: Uint8Array;
  starts: Uint32Array;
  /** The entry that each stretch is from. */
  entries: Int32Array;
  filter: Filter;
  /** Offsets into `bytes`, plus 1, chained by hash. */
  heads: Uint32Array;
  next: Uint32Array;
}

const STRETCH = new RegExp(`[\\w+/-]{${PIECE},}`, "g");

/** Whether the twelve bytes at `from` change between digits, small and capital letters more often than words do. */
function isRandomPiece(bytes: Uint8Array, from: number): boolean {
  let digitChanges = 0;
  let caseChanges = 0;
  for (let at = from; at < from + PIECE - 1; at++) {
    const byte = bytes[at];
    const next = bytes[at + 1];
    if (byte === 0 || next === 0) return false;
    if (isDigit(byte) !== isDigit(next) && isAlphanumeric(byte) && isAlphanumeric(next)) digitChanges++;
    else if (isLower(byte) && isUpper(next)) caseChanges++;
  }
  return digitChanges > 0 ? digitChanges + caseChanges >= 3 : caseChanges >= 4;
}

function stretchesOf(value: string): string[] {
  return value.match(STRETCH) ?? [];
}

export function indexPieces(credentials: Iterable<[entry: number, value: string]>): PieceIndex {
  const stretches: string[] = [];
  const entries: number[] = [];
  for (const [entry, value] of credentials) {
    for (const stretch of stretchesOf(value)) {
      stretches.push(`${stretch}\0`);
      entries.push(entry);
    }
  }
  const { bytes, starts } = poolOf(stretches);
  const view = viewOf(bytes);
  const heads = new Uint32Array(powerOfTwo(bytes.length / 2));
  const next = new Uint32Array(bytes.length);
  const filter = createFilter(bytes.length, (add) => {
    for (let from = 0, at = 0; from + PIECE <= bytes.length; from++) {
      if (!isRandomPiece(bytes, from)) continue;
      for (at = Math.max(at, from); at + 8 <= from + PIECE; at++) {
        const hash = hash8At(view, at);
        const head = headOf(heads, hash);
        add(hash);
        next[at] = heads[head];
        heads[head] = at + 1;
      }
    }
  });
  return { bytes, starts, entries: Int32Array.from(entries), filter, heads, next };
}

function headOf(heads: Uint32Array, hash: number): number {
  return hash >>> Math.clz32(heads.length - 1);
}

export interface Piece {
  /** Of one of its bytes, in the index. */
  offset: number;
  from: number;
  to: number;
}

/** The longest runs of the text that are part of a stretch. */
export function findPieces(index: PieceIndex, text: Uint8Array): Piece[] {
  const pieces: Piece[] = [];
  if (index.bytes.length === 0) return pieces;
  const view = viewOf(text);
  for (let at = nextHit8(index.filter, view, 0); at >= 0; at = nextHit8(index.filter, view, at + 4)) {
    // Looking further back than into the last piece would cost n² on a text that repeats itself.
    const floor = Math.max((pieces.at(-1)?.to ?? 0) - 2 * PIECE, 0);
    const piece = pieceAround(index, text, floor, at, hash8At(view, at));
    if (!piece) continue;
    pieces.push(piece);
    at = Math.max(at, (piece.to - 8) & ~3);
  }
  return pieces;
}

function pieceAround(
  { bytes, heads, next }: PieceIndex,
  text: Uint8Array,
  floor: number,
  at: number,
  hash: number,
): Piece | undefined {
  let best: Piece | undefined;
  let link = heads[headOf(heads, hash)];
  for (let tried = 0; link > 0 && tried < MOST_CANDIDATES; link = next[link - 1], tried++) {
    const shift = link - 1 - at;
    let to = at;
    while (to < text.length && agree(bytes[to + shift], text[to])) to++;
    if (to - at < 8) continue;
    let from = at;
    while (from > floor && from + shift > 0 && agree(bytes[from - 1 + shift], text[from - 1])) from--;
    if (to - from >= (best ? best.to - best.from + 1 : PIECE)) best = { offset: link - 1, from, to };
    // The whole stretch: nothing can be better.
    if (bytes[to + shift] === 0 && (from + shift === 0 || bytes[from - 1 + shift] === 0)) break;
  }
  return best;
}

function agree(known: number, seen: number): boolean {
  return known > 0 && (known === seen || LOWERED[known] === LOWERED[seen]);
}
