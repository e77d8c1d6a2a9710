import { LOWERED, poolOf, type TextPool, viewOf } from "./bytes";
import { createFilter, type Filter, hash4, hash8At, mayHold, nextHit4, nextHit8, powerOfTwo } from "./filter";

/**
 * Texts to be found in any letter case, in time that does not depend on how many there are. A filter is tested at
 * every fourth byte (every second for short needles); where it says yes, a bucket of sorted needles is searched.
 */
export interface NeedleIndex {
  pool: TextPool;
  long: Buckets;
  short: Buckets;
  /** For each needle, the longest other one that it starts with, or -1. */
  prefixes: Int32Array;
}

interface Buckets {
  filter: Filter;
  /** Needles by the hash of their first bytes, and in alphabetical order within a bucket. */
  needles: Uint32Array;
  starts: Uint32Array;
}

/** Told of the needles at one place, longest first, until it takes one. */
export type Taker = (needle: number, from: number, to: number) => boolean;

/** No shorter needle is found. */
const SHORTEST_NEEDLE = 3;
/** The least that holds eight bytes starting at a multiple of four, wherever it lies. */
const LONG_NEEDLE = 11;
/** So much of a needle counts as all of it. That catches a cut value, and keeps near misses from costing n². */
const TELLING_PREFIX = 1024;
const NOT_NEAR = { needle: -1, length: TELLING_PREFIX };
/** Within a longer match than this, no other is looked for but near its end. */
const SKIPPED_MATCH = 256;

export function indexNeedles(texts: readonly string[]): NeedleIndex {
  const pool = poolOf(texts);
  const long: number[] = [];
  const short: number[] = [];
  for (let needle = 0; needle < texts.length; needle++) {
    const length = lengthOf(pool, needle);
    if (length >= SHORTEST_NEEDLE) (length >= LONG_NEEDLE ? long : short).push(needle);
  }
  const view = viewOf(pool.bytes);
  const prefixes = new Int32Array(texts.length).fill(-1);
  const longBuckets = bucketsOf(pool, long, (at) => hash11At(view, at), prefixes);
  const shortBuckets = bucketsOf(pool, short, (at) => hash3At(pool.bytes, at), prefixes);
  return {
    pool,
    prefixes,
    long: { ...longBuckets, filter: longFilter(pool, long) },
    short: { ...shortBuckets, filter: shortFilter(pool, short) },
  };
}

function lengthOf({ starts }: TextPool, needle: number): number {
  return starts[needle + 1] - starts[needle];
}

function hash3At(bytes: Uint8Array, at: number): number {
  return hash4(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16));
}

/** Of the first eleven bytes: many ids begin like the words that a log is full of. */
function hash11At(view: DataView, at: number): number {
  return (hash8At(view, at) + Math.imul(view.getInt32(at + 7, true) | 0x20202020, 0x85ebca6b)) | 0;
}

function longFilter({ bytes, starts }: TextPool, needles: readonly number[]): Filter {
  const view = viewOf(bytes);
  return createFilter(needles.length * 4, (add) => {
    for (const needle of needles) for (let skip = 0; skip < 4; skip++) add(hash8At(view, starts[needle] + skip));
  });
}

function shortFilter(pool: TextPool, needles: readonly number[]): Filter {
  const view = viewOf(pool.bytes);
  return createFilter(needles.length * 8 + 8192, (add) => {
    for (const needle of needles) {
      const start = pool.starts[needle];
      const length = lengthOf(pool, needle);
      if (length >= 4) add(hash4(view.getInt32(start, true)));
      if (length >= 5) {
        add(hash4(view.getInt32(start + 1, true)));
        continue;
      }
      // Too short to fill both windows: any neighbour completes them.
      const lastThree = view.getUint16(start + length - 3, true) | (pool.bytes[start + length - 1] << 16);
      for (let neighbour = 0; neighbour < 256; neighbour++) {
        add(hash4(lastThree | (neighbour << 24)));
        if (length === 3) add(hash4((lastThree << 8) | neighbour));
      }
    }
  });
}

function bucketsOf(
  pool: TextPool,
  members: readonly number[],
  hashAt: (offset: number) => number,
  prefixes: Int32Array,
): Omit<Buckets, "filter"> {
  const starts = new Uint32Array(powerOfTwo(members.length + 1024) + 1);
  const buckets = Uint32Array.from(members, (needle) => bucketOf(starts, hashAt(pool.starts[needle])));
  for (const bucket of buckets) starts[bucket]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  const needles = new Uint32Array(members.length);
  for (let index = 0; index < members.length; index++) needles[--starts[buckets[index]]] = members[index];
  for (let bucket = 0; bucket < starts.length - 1; bucket++) {
    if (starts[bucket + 1] - starts[bucket] < 2) continue;
    sortAndLink(pool, needles.subarray(starts[bucket], starts[bucket + 1]), prefixes);
  }
  return { needles, starts };
}

function bucketOf(starts: Uint32Array, hash: number): number {
  return hash >>> Math.clz32(starts.length - 2);
}

function sortAndLink(pool: TextPool, bucket: Uint32Array, prefixes: Int32Array): void {
  const { bytes, starts } = pool;
  const shared = (a: number, b: number): number => sharedLength(pool, a, bytes, starts[b], starts[b + 1], 0);
  // Of equal needles the first given comes last, which is where a search starts.
  bucket.sort((a, b) => {
    const length = shared(a, b);
    if (length < Math.min(lengthOf(pool, a), lengthOf(pool, b))) {
      return LOWERED[bytes[starts[a] + length]] - LOWERED[bytes[starts[b] + length]];
    }
    return lengthOf(pool, a) - lengthOf(pool, b) || b - a;
  });
  for (let index = 1; index < bucket.length; index++) {
    let prefix = bucket[index - 1];
    const length = shared(prefix, bucket[index]);
    while (prefix >= 0 && lengthOf(pool, prefix) > length) prefix = prefixes[prefix];
    prefixes[bucket[index]] = prefix;
  }
}

/** How many bytes a needle and a text have in common at their start, letter case aside; at least `known`. */
function sharedLength(
  { bytes, starts }: TextPool,
  needle: number,
  text: Uint8Array,
  from: number,
  to: number,
  known: number,
): number {
  const start = starts[needle];
  const most = Math.min(starts[needle + 1] - start, to - from);
  let length = known;
  for (; length < most; length++) {
    const wanted = bytes[start + length];
    const seen = text[from + length];
    if (wanted !== seen && LOWERED[wanted] !== LOWERED[seen]) break;
  }
  return length;
}

export function isSpelledAlike({ bytes, starts }: TextPool, needle: number, text: Uint8Array, from: number): boolean {
  for (let at = starts[needle], other = from; at < starts[needle + 1]; at++)
    if (bytes[at] !== text[other++]) return false;
  return true;
}

/** Offers every needle that occurs in the text, in no particular order. */
export function findNeedles(index: NeedleIndex, text: Uint8Array, take: Taker): void {
  if (index.long.needles.length > 0) findLong(index, text, take);
  if (index.short.needles.length > 0) findShort(index, text, take);
}

function findLong(index: NeedleIndex, text: Uint8Array, take: Taker): void {
  const { filter } = index.long;
  const view = viewOf(text);
  for (let at = nextHit8(filter, view, 0); at >= 0; at = nextHit8(filter, view, at + 4)) {
    let end = 0;
    for (let from = Math.max(at - 3, 0); from <= at && from + LONG_NEEDLE <= text.length; from++) {
      end = Math.max(end, offer(index, index.long, hash11At(view, from), text, from, take));
    }
    if (end - at > SKIPPED_MATCH) at = (end - SKIPPED_MATCH / 2) & ~3;
  }
}

function findShort(index: NeedleIndex, text: Uint8Array, take: Taker): void {
  const { filter } = index.short;
  const view = viewOf(text);
  let next = 0;
  const offerUpTo = (first: number, last: number): void => {
    for (next = Math.max(first, next); next <= last && next <= text.length - SHORTEST_NEEDLE; next++) {
      if (next + 4 <= text.length && !mayHold(filter, hash4(view.getInt32(next, true)))) continue;
      offer(index, index.short, hash3At(text, next), text, next, take);
    }
  };
  for (let at = nextHit4(filter, view, 0); at >= 0; at = nextHit4(filter, view, at + 2)) offerUpTo(at - 1, at + 1);
  offerUpTo(text.length - 4, text.length);
}

/** Offers the needles that start at `from`. Gives the end of the one that was taken, or 0. */
function offer(
  index: NeedleIndex,
  buckets: Buckets,
  hash: number,
  text: Uint8Array,
  from: number,
  take: Taker,
): number {
  const bucket = bucketOf(buckets.starts, hash);
  if (buckets.starts[bucket] === buckets.starts[bucket + 1]) return 0;
  const { pool, prefixes } = index;
  let before = -1;
  let matched = 0;
  let matchedAfter = 0;
  let nearest = NOT_NEAR;
  for (let low = buckets.starts[bucket], high = buckets.starts[bucket + 1]; low < high; ) {
    const middle = (low + high) >>> 1;
    const needle = buckets.needles[middle];
    // What the needles on both sides share with the text, this one does too.
    const length = sharedLength(pool, needle, text, from, text.length, Math.min(matched, matchedAfter));
    const isWhole = length === lengthOf(pool, needle);
    if (length > nearest.length) nearest = { needle, length };
    const seen = from + length < text.length ? LOWERED[text[from + length]] : -1;
    if (isWhole || LOWERED[pool.bytes[pool.starts[needle] + length]] < seen) {
      before = needle;
      matched = length;
      low = middle + 1;
    } else {
      matchedAfter = length;
      high = middle;
    }
  }
  while (before >= 0 && lengthOf(pool, before) > matched) before = prefixes[before];
  const isCut = nearest.needle >= 0 && (before < 0 || nearest.length > lengthOf(pool, before));
  if (isCut && take(nearest.needle, from, from + nearest.length)) return from + nearest.length;
  for (let needle = before; needle >= 0; needle = prefixes[needle]) {
    const to = from + lengthOf(pool, needle);
    const twin = exactTwin(index, needle, text, from);
    if ((twin >= 0 && take(twin, from, to)) || take(needle, from, to)) return to;
  }
  return 0;
}

/** Another needle that differs from this one only in letter case, and is spelled just like the text; else -1. */
function exactTwin({ pool, prefixes }: NeedleIndex, needle: number, text: Uint8Array, from: number): number {
  const length = lengthOf(pool, needle);
  for (let twin = prefixes[needle]; twin >= 0 && lengthOf(pool, twin) === length; twin = prefixes[twin]) {
    if (isSpelledAlike(pool, needle, text, from)) break;
    if (isSpelledAlike(pool, twin, text, from)) return twin;
  }
  return -1;
}
