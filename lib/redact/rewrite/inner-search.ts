import { decode, encode, isAlphanumeric, isContinuation, isUpper, PERCENT, viewOf } from "../../text/bytes";
import type { Sought } from "../claim";
import { casingOfText } from "./casing";
import { FORMS, innerSpellings, type Match, matchOf, type Range } from "./spellings";

/** Texts to find inside longer words, by seeds of six bytes that are then extended. Plain data. */
export interface InnerIndex {
  /** The texts, one after another, and where each starts. */
  pool: Uint8Array;
  starts: Uint32Array;
  entries: Int32Array;
  forms: Uint8Array;
  /** A bit for each seed's hash, which rules out nearly every place. */
  bits: Int32Array;
  /** Seeds plus 1, chained by hash, and each seed's offset in the pool. */
  heads: Uint32Array;
  next: Uint32Array;
  offsets: Uint32Array;
  /** Each seed's hash, and the index of its text. */
  hashes: Int32Array;
  texts: Uint32Array;
}

const SEED = 6;
const SHORTEST_PIECE = 12;
/** Texts that share their start, such as JWTs, would each be compared at every one of them. */
const LONGEST_CHAIN = 64;

function seedAt(view: DataView, at: number): number {
  const first = view.getInt32(at, true) | 0x20202020;
  return Math.imul(first ^ Math.imul(view.getUint16(at + 4, true) | 0x2020, 0x7feb352d), 0x9e3779b1);
}

function bitOf(bits: Int32Array, hash: number): number {
  return hash >>> (Math.clz32(bits.length) - 4);
}

export function indexInner(values: readonly Sought[]): InnerIndex {
  const spellings = values.flatMap((sought) => innerSpellings(sought).map((it) => ({ ...it, entry: sought.entry })));
  const texts = spellings.map(({ text }) => encode(text));
  const starts = new Uint32Array(texts.length + 1);
  for (const [at, { length }] of texts.entries()) starts[at + 1] = starts[at] + length;
  const pool = new Uint8Array(starts[texts.length]);
  const seeds: number[] = [];
  for (const [at, text] of texts.entries()) {
    pool.set(text, starts[at]);
    // The text is probed at every second byte, so seeds come in pairs. The last pair is the least likely to be shared.
    const last = starts[at + 1] - SEED - 1;
    seeds.push(last, last + 1);
    if (spellings[at].form !== "piece") continue;
    for (const { from, to } of randomRuns(text)) {
      for (let seed = from; seed + SEED < to; seed += SEED) seeds.push(starts[at] + seed, starts[at] + seed + 1);
    }
  }
  const size = 2 ** Math.min(Math.max(32 - Math.clz32(seeds.length), 10), 22);
  const index: InnerIndex = {
    pool,
    starts,
    entries: Int32Array.from(spellings, ({ entry }) => entry),
    forms: Uint8Array.from(spellings, ({ form }) => FORMS.indexOf(form)),
    bits: new Int32Array(size),
    heads: new Uint32Array(size),
    next: new Uint32Array(seeds.length),
    offsets: Uint32Array.from(seeds),
    hashes: new Int32Array(seeds.length),
    texts: new Uint32Array(seeds.length),
  };
  const view = viewOf(pool);
  let text = 0;
  for (const [seed, offset] of seeds.entries()) {
    while (offset >= starts[text + 1]) text++;
    index.texts[seed] = text;
    index.hashes[seed] = seedAt(view, offset);
    const bit = bitOf(index.bits, index.hashes[seed]);
    index.bits[bit >>> 5] |= 1 << bit;
    index.next[seed] = index.heads[bit >>> 5];
    index.heads[bit >>> 5] = seed + 1;
  }
  return index;
}

export function findInner(index: InnerIndex, bytes: Uint8Array, matches: Match[]): void {
  if (index.entries.length === 0) return;
  const { bits, heads, next, hashes } = index;
  const view = viewOf(bytes);
  const reached = new Map<number, number>();
  for (let at = nextSeed(bits, view, 0, bytes.length); at >= 0; at = nextSeed(bits, view, at + 2, bytes.length)) {
    const hash = seedAt(view, at);
    let link = heads[bitOf(bits, hash) >>> 5];
    for (let tried = 0; link > 0 && tried < LONGEST_CHAIN; tried++, link = next[link - 1]) {
      if (hashes[link - 1] === hash) extend(index, link - 1, bytes, at, matches, reached);
    }
  }
}

/** The next even offset at which a seed may stand, or -1. */
function nextSeed(bits: Int32Array, view: DataView, from: number, length: number): number {
  const shift = Math.clz32(bits.length) - 4;
  for (let at = from, last = length - SEED; at <= last; at += 2) {
    const bit = seedAt(view, at) >>> shift;
    if ((bits[bit >>> 5] >>> bit) & 1) return at;
  }
  return -1;
}

function isAlike(a: number, b: number): boolean {
  return a === b || ((a ^ b) === 32 && (isUpper(a) || isUpper(b)));
}

function startsAlike(pool: Uint8Array, offset: number, bytes: Uint8Array, at: number): boolean {
  for (let step = 0; step < SEED; step++) if (!isAlike(pool[offset + step], bytes[at + step])) return false;
  return true;
}

/** `reached` has how far each text was last followed. Without it, a text that repeats itself would cost its square. */
function extend(
  index: InnerIndex,
  seed: number,
  bytes: Uint8Array,
  at: number,
  matches: Match[],
  reached: Map<number, number>,
): void {
  const { pool, starts } = index;
  const offset = index.offsets[seed];
  const text = index.texts[seed];
  const entry = index.entries[text];
  const shift = at - offset;
  const form = FORMS[index.forms[text]];
  const start = starts[text] + shift;
  if (form !== "piece" && !startsAlike(pool, starts[text], bytes, start)) return;
  const end = reached.get(text) ?? 0;
  if ((form === "piece" ? at + SEED <= end : start < end) || !startsAlike(pool, offset, bytes, at)) return;
  let from = at;
  let to = at + SEED;
  while (from - shift > starts[text] && isAlike(pool[from - shift - 1], bytes[from - 1])) from--;
  while (to - shift < starts[text + 1] && isAlike(pool[to - shift], bytes[to])) to++;
  const isWhole = to - from === starts[text + 1] - starts[text];
  if (isWhole || (form === "piece" && to - from >= SHORTEST_PIECE)) reached.set(text, to);
  if (isWhole && form === "encoded") {
    const run = encodedRun(bytes, from, to);
    matches.push(matchOf(run.from, run.to, entry, form, "lower"));
  } else if (isWhole) matches.push(matchOf(from, to, entry, "plain", casingOfText(decode(bytes, from, to))));
  else if (form === "piece" && to - from >= SHORTEST_PIECE) {
    while (from < to && !isAlphanumeric(bytes[from])) from++;
    while (from < to && (!isAlphanumeric(bytes[to - 1]) || isContinuation(bytes[to]))) to--;
    if (randomRuns(bytes.subarray(from, to)).length > 0) {
      matches.push(matchOf(afterEscape(bytes, from), to, entry, form, "lower"));
    }
  }
}

/** Words that a credential shares with other text are no part of its secret. */
function randomRuns(bytes: Uint8Array): Range[] {
  // One character for each byte, so that positions agree.
  const text = String.fromCharCode(...bytes);
  return [...text.matchAll(/[A-Za-z\d+/_-]{12,}/g)]
    .filter(([run]) => (run.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0) >= 3)
    .map(({ 0: run, index }) => ({ from: index, to: index + run.length }));
}

/** Moves a start that lies inside `\n`, `\u003e` or `%20` to behind it. */
function afterEscape(bytes: Uint8Array, from: number): number {
  const first = Math.max(from - 5, 0);
  const around = String.fromCharCode(...bytes.subarray(first, from + 5));
  for (const { 0: found, index } of around.matchAll(/\\(?:u[\da-f]{4}|[nrtbf/])|%[\da-f]{2}/gi)) {
    if (first + index < from && first + index + found.length > from) return first + index + found.length;
  }
  return from;
}

/** All the base64 or hex around a range, with its padding, but not the words of a path or a name around it. */
function encodedRun(bytes: Uint8Array, start: number, end: number): Range {
  const belongs = (byte: number): boolean =>
    isAlphanumeric(byte) || byte === 43 || byte === 45 || byte === 47 || byte === 95;
  let [from, to] = [start, end];
  while (belongs(bytes[from - 1])) from--;
  while (belongs(bytes[to])) to++;
  from += /^(?:(?:[a-z]*|v\d+)[/_-]){1,40}/.exec(decode(bytes, from, start))?.[0].length ?? 0;
  to -= /(?:[/_-][a-z]*){1,40}$/.exec(decode(bytes, Math.max(end, to - 400), to))?.[0].length ?? 0;
  while (bytes[to] === 61) to++;
  while (bytes[to] === PERCENT && bytes[to + 1] === 51 && (bytes[to + 2] | 32) === 100) to += 3;
  return { from: Math.min(afterEscape(bytes, from), start), to };
}
