/** A set of hashes that may say yes wrongly but never no. Each sets two bits of the word that its top bits choose. */
export type Filter = Int32Array;

const FEWEST_WORDS = 2 ** 11;
const MOST_WORDS = 2 ** 22;
/** With this share of the bits set, about one test in 150 says yes wrongly. */
const DENSEST = 1 / 16;

export function powerOfTwo(atLeast: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(atLeast, 2)));
}

/**
 * `fill` adds at most `most` hashes. Many are alike, so the filter is then folded until it is just sparse enough:
 * a search is several times faster while its filter stays in the processor's cache.
 */
export function createFilter(most: number, fill: (add: (hash: number) => void) => void): Filter {
  const words = new Int32Array(powerOfTwo(Math.min(Math.max(most, FEWEST_WORDS), MOST_WORDS)));
  let distinct = 0;
  fill((hash) => {
    if (mayHold(words, hash)) return;
    const mixed = hash ^ (hash >>> 16);
    words[hash >>> shiftOf(words)] |= (1 << mixed) | (1 << (mixed >>> 5));
    distinct++;
  });
  let { length } = words;
  for (; length > FEWEST_WORDS && distinct * 2 <= (length / 2) * 32 * DENSEST; length /= 2) {
    for (let word = 0; word < length / 2; word++) words[word] = words[word * 2] | words[word * 2 + 1];
  }
  return words.slice(0, length);
}

function shiftOf(filter: Filter): number {
  return Math.clz32(filter.length) + 1;
}

export function mayHold(filter: Filter, hash: number): boolean {
  const word = filter[hash >>> shiftOf(filter)];
  const mixed = hash ^ (hash >>> 16);
  return ((word >>> mixed) & (word >>> (mixed >>> 5)) & 1) !== 0;
}

/** Of four bytes. Setting 0x20 in each makes letters of both cases alike. */
export function hash4(word: number): number {
  return Math.imul(word | 0x20202020, 0x2c1b3c6d);
}

/** Of eight bytes, in any letter case. */
export function hash8At(view: DataView, at: number): number {
  return (Math.imul(hash4(view.getInt32(at, true)), 0x297a2d39) + hash4(view.getInt32(at + 4, true))) | 0;
}

// The two loops that see every byte. They repeat the functions above, since calls would double their time.

/** The first of `from`, `from + 4`… whose eight bytes the filter may hold, or -1. */
export function nextHit8(filter: Filter, view: DataView, from: number): number {
  const shift = shiftOf(filter);
  const last = view.byteLength - 8;
  if (from > last) return -1;
  let first = hash4(view.getInt32(from, true));
  for (let at = from; at <= last; at += 4) {
    const second = Math.imul(view.getInt32(at + 4, true) | 0x20202020, 0x2c1b3c6d);
    const hash = (Math.imul(first, 0x297a2d39) + second) | 0;
    const word = filter[hash >>> shift];
    const mixed = hash ^ (hash >>> 16);
    if ((word >>> mixed) & (word >>> (mixed >>> 5)) & 1) return at;
    first = second;
  }
  return -1;
}

/** The first of `from`, `from + 2`… whose four bytes the filter may hold, or -1. */
export function nextHit4(filter: Filter, view: DataView, from: number): number {
  const shift = shiftOf(filter);
  for (let at = from, last = view.byteLength - 4; at <= last; at += 2) {
    const hash = Math.imul(view.getInt32(at, true) | 0x20202020, 0x2c1b3c6d);
    const word = filter[hash >>> shift];
    const mixed = hash ^ (hash >>> 16);
    if ((word >>> mixed) & (word >>> (mixed >>> 5)) & 1) return at;
  }
  return -1;
}
