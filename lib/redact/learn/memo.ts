import { detach } from "../../source/source";

/** V8 hashes a longer string by its length alone. */
const LONGEST_TEXT = 16_000;
/** About what an entry costs besides its text, in characters. */
const ENTRY_COST = 80;
const RECENT_SLOTS = 2 ** 14;

interface Entry<Result> {
  variant: number;
  key: string;
  text: string;
  result: Result;
  /** The same key and text in another variant. */
  next: Entry<Result> | undefined;
}

/**
 * Remembers results by a text, the key that it stands under and a number for whatever else they depend on.
 * It forgets them all when it is full.
 */
export class Memo<Result> {
  private readonly entries = new Map<string, Map<string, Entry<Result>>>();
  // A Map must hash every fresh string in full. A few characters find a recent entry in a fraction of that time.
  private readonly recent = new Array<Entry<Result> | undefined>(RECENT_SLOTS).fill(undefined);
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(text: string, key = "", variant = 0): Result | undefined {
    const slot = slotOf(text, key, variant);
    let entry = this.recent[slot];
    if (entry !== undefined && entry.variant === variant && entry.text === text && entry.key === key)
      return entry.result;
    if (text.length > LONGEST_TEXT) return undefined;
    entry = this.entries.get(key)?.get(text);
    while (entry && entry.variant !== variant) entry = entry.next;
    if (entry) this.recent[slot] = entry;
    return entry?.result;
  }

  /** `compute` gets a copy of the text, so that its result does not keep a whole block alive. */
  fill(original: string, key: string, variant: number, compute: (text: string) => Result): Result {
    if (original.length > LONGEST_TEXT) return compute(original);
    const text = detach(original);
    const result = compute(text);
    this.size += text.length + ENTRY_COST;
    if (this.size > this.capacity) {
      this.entries.clear();
      this.recent.fill(undefined);
      this.size = 0;
    }
    const ownKey = detach(key);
    let texts = this.entries.get(key);
    if (!texts) {
      texts = new Map();
      this.entries.set(ownKey, texts);
    }
    const entry = { variant, key: ownKey, text, result, next: texts.get(text) };
    texts.set(text, entry);
    this.recent[slotOf(text, key, variant)] = entry;
    return result;
  }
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
  return Math.imul(hash, 0x9e3779b1) >>> 18;
}

export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const memo = new Memo<Result>(2_000_000);
  return (text) => memo.get(text) ?? memo.fill(text, "", 0, compute);
}
