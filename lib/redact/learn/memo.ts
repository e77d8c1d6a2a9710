import { detach } from "../../source/source";

/** A longer text would crowd out all others. */
const LONGEST_TEXT = 500_000;
/** About what an entry costs besides its text, in characters. */
const ENTRY_COST = 200;
/** V8 hashes a string of more than 16,383 characters by its length alone, so a longer one is filed under its ends. */
const FILED_END = 2000;
const MOST_ALIKE = 32;
const RECENT_BITS = 15;

interface Entry<Result> {
  variant: number;
  key: string;
  text: string;
  result: Result;
  /** Another that is filed in the same place. */
  next: Entry<Result> | undefined;
}

/**
 * Remembers results by a text, the key that it stands under and a number for whatever else they depend on.
 * When it is full, it forgets those that were not asked for since it was last full.
 */
export class Memo<Result> {
  private young = new Map<string, Entry<Result>>();
  private old = new Map<string, Entry<Result>>();
  // A Map must hash every fresh string in full. A few characters find a recent entry in a fraction of that time.
  private readonly recent = new Array<Entry<Result> | undefined>(2 ** RECENT_BITS).fill(undefined);
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(text: string, key = "", variant = 0): Result | undefined {
    const slot = slotOf(text, key, variant);
    const recent = this.recent[slot];
    if (recent !== undefined && recent.variant === variant && recent.text === text && recent.key === key) {
      return recent.result;
    }
    const file = fileOf(text);
    let entry = find(this.young.get(file), text, key, variant);
    if (entry === undefined && this.old.size > 0) {
      entry = find(this.old.get(file), text, key, variant);
      if (entry) entry = this.keep(entry.text, entry.key, variant, entry.result);
    }
    if (entry) this.recent[slot] = entry;
    return entry?.result;
  }

  /** `compute` gets a copy of the text, so that its result does not keep a whole block alive. */
  fill(original: string, key: string, variant: number, compute: (text: string) => Result): Result {
    if (original.length > LONGEST_TEXT) return compute(original);
    const text = detach(original);
    const entry = this.keep(text, detach(key), variant, compute(text));
    this.recent[slotOf(text, key, variant)] = entry;
    return entry.result;
  }

  private keep(text: string, key: string, variant: number, result: Result): Entry<Result> {
    this.size += text.length + ENTRY_COST;
    if (this.size > this.capacity / 2) {
      this.old = this.young;
      this.young = new Map();
      this.recent.fill(undefined);
      this.size = 0;
    }
    const file = fileOf(text);
    const entry = { variant, key, text, result, next: this.young.get(file) };
    this.young.set(file, entry);
    return entry;
  }
}

function fileOf(text: string): string {
  return text.length <= 2 * FILED_END ? text : text.slice(0, FILED_END) + text.slice(-FILED_END);
}

function find<Result>(first: Entry<Result> | undefined, text: string, key: string, variant: number) {
  let entry = first;
  for (let tried = 0; entry !== undefined && tried < MOST_ALIKE; entry = entry.next, tried++) {
    if (entry.variant === variant && entry.key === key && entry.text === text) return entry;
  }
  return undefined;
}

function slotOf(text: string, key: string, variant: number): number {
  const { length } = text;
  let hash = length * 131 + key.length * 8191 + variant * 17;
  if (length > 0) {
    hash = Math.imul(hash, 31) + text.charCodeAt(length - 1);
    hash = Math.imul(hash, 31) + text.charCodeAt(length >> 1);
    hash = Math.imul(hash, 31) + text.charCodeAt(length >> 2);
    hash = Math.imul(hash, 31) + text.charCodeAt(length - 1 - (length >> 3));
  }
  return Math.imul(hash, 0x9e3779b1) >>> (32 - RECENT_BITS);
}

export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const memo = new Memo<Result>(2_000_000);
  return (text) => memo.get(text) ?? memo.fill(text, "", 0, compute);
}
