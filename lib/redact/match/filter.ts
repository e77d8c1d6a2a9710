/** A set of hashes that may say yes wrongly but never no. Its size is a power of two. */
export type Filter = Int32Array;

const BITS_PER_ITEM = 64;
/** Setting this bit in every byte makes letters of both cases alike. */
const CASE_BITS = 0x20202020;

export function createFilter(items: number): Filter {
  return new Int32Array(powerOfTwo(Math.min(Math.max(items * BITS_PER_ITEM, 2 ** 18), 2 ** 27)) / 32);
}

export function powerOfTwo(atLeast: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(atLeast, 2)));
}

export function add(filter: Filter, hash: number): void {
  filter[(hash >>> 10) & (filter.length - 1)] |= 1 << (hash >>> 5);
}

export function mayHold(filter: Filter, hash: number): boolean {
  return (filter[(hash >>> 10) & (filter.length - 1)] & (1 << (hash >>> 5))) !== 0;
}

/** Of four bytes, in any letter case. */
export function hash4(word: number): number {
  const mixed = Math.imul(word | CASE_BITS, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

/** Of eight bytes, in any letter case. */
export function hash8(first: number, second: number): number {
  const mixed = Math.imul(first | CASE_BITS, 0x9e3779b1) ^ Math.imul(second | CASE_BITS, 0xc2b2ae35);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

export function hash8At(view: DataView, at: number): number {
  return hash8(view.getInt32(at, true), view.getInt32(at + 4, true));
}

// The two loops that see every byte. They hold nothing else, so that the compiler keeps them in registers.

/** The first of `from`, `from + 4`… whose eight bytes the filter may hold, or -1. */
export function nextHit8(filter: Filter, view: DataView, from: number): number {
  for (let at = from, last = view.byteLength - 8; at <= last; at += 4) {
    if (mayHold(filter, hash8At(view, at))) return at;
  }
  return -1;
}

/** The first of `from`, `from + 2`… whose four bytes the filter may hold, or -1. */
export function nextHit4(filter: Filter, view: DataView, from: number): number {
  for (let at = from, last = view.byteLength - 4; at <= last; at += 2) {
    if (mayHold(filter, hash4(view.getInt32(at, true)))) return at;
  }
  return -1;
}
