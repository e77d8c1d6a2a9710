// Where in a text a trace may start. Bit sets rule out nearly every place, from a few bytes at every fourth or second.

/** A trace of this length fills eight bytes at a multiple of four, wherever it lies. */
export const LONG = 11;

export interface Openings {
  /** Eight bytes from each of a long trace's first four. */
  long: Int32Array;
  /** Four bytes from each of a short trace's first two. */
  short: Int32Array;
  /** The first word, with the first four bytes, of each short trace that counts only as whole words. */
  words: Int32Array;
}

/** 1 for a byte of a letter or digit of any script. */
export const IN_WORD = new Uint8Array(256).map((_, byte) =>
  Number(byte >= 128 || /[A-Za-z\d]/.test(String.fromCharCode(byte))),
);

/** Few enough for the processor's cache, and enough to stop at one place in fifty by mistake. */
const BITS_PER_OPENING = 48;

/** The traces lie in `bytes`, each from one of `starts` to the next. */
export function openingsOf(bytes: Uint8Array, starts: Uint32Array, isWholeWord: (trace: number) => boolean): Openings {
  const long: number[] = [];
  const short: number[] = [];
  const words: number[] = [];
  for (let trace = 0; trace < starts.length - 1; trace++) {
    const start = starts[trace];
    const length = starts[trace + 1] - start;
    if (length >= LONG) {
      for (let at = start; at < start + 4; at++) long.push(keyOf(packed(bytes, at, 4), packed(bytes, at + 4, 4)));
      continue;
    }
    if (isWholeWord(trace) && IN_WORD[bytes[start]]) {
      let hash = 0;
      for (let at = start; at < start + length && IN_WORD[bytes[at]]; at++) hash = withByte(hash, bytes[at]);
      words.push(keyOf(hash, packed(bytes, start, 4)));
      continue;
    }
    for (let at = start; at <= start + 1 && at + 4 <= start + length; at++) short.push(keyOf(0, packed(bytes, at, 4)));
    // The shortest trace fills only three of the four bytes from its second.
    for (let byte = 0; length === 4 && byte < 256; byte++)
      short.push(keyOf(0, packed(bytes, start + 1, 3) | (byte << 24)));
  }
  return { long: bitSet(long), short: bitSet(short), words: bitSet(words) };
}

function packed(bytes: Uint8Array, from: number, count: number): number {
  let word = 0;
  for (let at = from + count - 1; at >= from; at--) word = (word << 8) | bytes[at];
  return word;
}

/** Letter case aside. */
function keyOf(first: number, second: number): number {
  return (Math.imul(first | 0x20202020, 0x9e3779b1) + Math.imul(second | 0x20202020, 0x7feb352d)) | 0;
}

function withByte(hash: number, byte: number): number {
  return Math.imul(hash + (byte | 32), 0x9e3779b1);
}

/** The start of the next word that a trace may start with, or -1. `from` is not inside a word. */
export function nextWord({ words }: Openings, text: Uint8Array, view: DataView, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (IN_WORD[text[at]] === 0) continue;
    const start = at;
    let hash = 0;
    for (; at < text.length && IN_WORD[text[at]] === 1; at++) hash = withByte(hash, text[at]);
    if (start + 4 <= text.length && holds(words, keyOf(hash, view.getInt32(start, true)))) return start;
  }
  return -1;
}

function bitSet(keys: readonly number[]): Int32Array {
  const distinct = Int32Array.from(keys)
    .sort()
    .filter((key, index, sorted) => key !== sorted[index - 1]);
  const bits = new Int32Array(
    2 ** Math.min(Math.max(32 - Math.clz32(distinct.length * BITS_PER_OPENING), 17), 27) / 32,
  );
  for (const key of distinct) {
    const bit = key >>> shiftOf(bits);
    bits[bit >>> 5] |= 1 << bit;
  }
  return bits;
}

function shiftOf(bits: Int32Array): number {
  return Math.clz32(bits.length) - 4;
}

function holds(bits: Int32Array, key: number): boolean {
  const bit = key >>> shiftOf(bits);
  return (bits[bit >>> 5] & (1 << bit)) !== 0;
}

export function opensLong({ long }: Openings, view: DataView, from: number): boolean {
  return (
    from + LONG <= view.byteLength &&
    holds(long, keyOf(view.getInt32(from, true), view.getInt32(from + 4, true))) &&
    holds(long, keyOf(view.getInt32(from + 3, true), view.getInt32(from + 7, true)))
  );
}

export function opensShort({ short }: Openings, view: DataView, from: number): boolean {
  return holds(short, keyOf(0, view.getInt32(from, true))) && holds(short, keyOf(0, view.getInt32(from + 1, true)));
}

/**
 * The next multiple of four within three bytes of which a trace may start, or -1. It sees every byte, so it spells out
 * `keyOf` and `holds`.
 */
export function nextOpening({ long, short }: Openings, view: DataView, from: number): number {
  const longShift = shiftOf(long);
  const shortShift = shiftOf(short);
  const nothing = Math.imul(0x20202020, 0x9e3779b1);
  for (let at = from, last = view.byteLength - 8; at <= last; at += 4) {
    const first = view.getInt32(at, true) | 0x20202020;
    const second = view.getInt32(at + 4, true) | 0x20202020;
    const eight = (Math.imul(first, 0x9e3779b1) + Math.imul(second, 0x7feb352d)) >>> longShift;
    const four = (nothing + Math.imul(first, 0x7feb352d)) >>> shortShift;
    const later = (nothing + Math.imul((first >>> 16) | (second << 16), 0x7feb352d)) >>> shortShift;
    if (((long[eight >>> 5] >>> eight) | (short[four >>> 5] >>> four) | (short[later >>> 5] >>> later)) & 1) return at;
  }
  return -1;
}
