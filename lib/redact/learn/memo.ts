import { detach } from "../../source/source";

/** V8 hashes a longer string by its length alone. */
const LONGEST_KEY = 16_000;
/** About what an entry costs besides its key, in characters. */
const ENTRY_COST = 60;

/** Remembers results by text, and forgets them all when it is full. */
export class Memo<Result> {
  private readonly shelves = new Map<string | number, Map<string, Result>>();
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(shelf: string | number, text: string): Result | undefined {
    return text.length > LONGEST_KEY ? undefined : this.shelves.get(shelf)?.get(text);
  }

  /** `compute` gets a copy of the text, so that its result does not keep a whole block alive. */
  fill(shelf: string | number, text: string, compute: (text: string) => Result): Result {
    if (text.length > LONGEST_KEY) return compute(text);
    const key = detach(text);
    const result = compute(key);
    this.size += key.length + ENTRY_COST;
    if (this.size > this.capacity) {
      this.shelves.clear();
      this.size = 0;
    }
    let results = this.shelves.get(shelf);
    if (!results) {
      results = new Map();
      this.shelves.set(typeof shelf === "string" ? detach(shelf) : shelf, results);
    }
    results.set(key, result);
    return result;
  }
}

export function memoised<Result>(compute: (text: string) => Result): (text: string) => Result {
  const memo = new Memo<Result>(2_000_000);
  return (text) => memo.get(0, text) ?? memo.fill(0, text, compute);
}
