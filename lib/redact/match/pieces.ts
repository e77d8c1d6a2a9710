import { isAlphanumeric, isDigit, isLower, isUpper, LOWERED, poolOf, viewOf } from "./bytes";
import { add, createFilter, type Filter, hash8At, mayHold, powerOfTwo } from "./filter";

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
export function isRandomPiece(bytes: Uint8Array, from: number): boolean {
  let digitChanges = 0;
  let caseChanges = 0;
  for (let at = from; at < from + PIECE - 1; at++) {
    const [byte, next] = [bytes[at], bytes[at + 1]];
    if (byte === 0 || next === 0) return false;
    if (isDigit(byte) !== isDigit(next) && isAlphanumeric(byte) && isAlphanumeric(next)) digitChanges++;
    else if (isLower(byte) && isUpper(next)) caseChanges++;
  }
  return digitChanges > 0 ? digitChanges + caseChanges >= 3 : caseChanges >= 4;
}

export function stretchesOf(value: string): string[] {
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
  const filter = createFilter(bytes.length / 2);
  const heads = new Uint32Array(powerOfTwo(bytes.length / 2));
  const next = new Uint32Array(bytes.length);
  for (let from = 0, at = 0; from + PIECE <= bytes.length; from++) {
    if (!isRandomPiece(bytes, from)) continue;
    for (at = Math.max(at, from); at + 8 <= from + PIECE; at++) {
      const hash = hash8At(view, at);
      const head = (hash >>> 7) & (heads.length - 1);
      add(filter, hash);
      next[at] = heads[head];
      heads[head] = at + 1;
    }
  }
  return { bytes, starts, entries: Int32Array.from(entries), filter, heads, next };
}

/** Reports each longest run of the text that is part of a stretch: its offset in the index, and its range. */
export function findPieces(
  { bytes, filter, heads, next }: PieceIndex,
  text: Uint8Array,
  report: (offset: number, from: number, to: number) => void,
): void {
  if (bytes.length === 0) return;
  const view = viewOf(text);
  const agree = (offset: number, at: number): boolean =>
    bytes[offset] > 0 && LOWERED[bytes[offset]] === LOWERED[text[at]];
  for (let at = 0, last = text.length - 8; at <= last; at += 4) {
    const hash = hash8At(view, at);
    if (!mayHold(filter, hash)) continue;
    let best = { offset: 0, from: at, to: at };
    let link = heads[(hash >>> 7) & (heads.length - 1)];
    for (let tried = 0; link > 0 && tried < MOST_CANDIDATES; link = next[link - 1], tried++) {
      const shift = link - 1 - at;
      let [from, to] = [at, at];
      while (agree(to + shift, to)) to++;
      if (to - at < 8) continue;
      while (agree(from - 1 + shift, from - 1)) from--;
      if (to - from > best.to - best.from) best = { offset: link - 1, from, to };
      // The whole stretch: nothing can be better.
      if (bytes[to + shift] === 0 && !bytes[from - 1 + shift]) break;
    }
    if (best.to - best.from < PIECE) continue;
    report(best.offset, best.from, best.to);
    at = Math.max(at, (best.to - 8) & ~3);
  }
}
