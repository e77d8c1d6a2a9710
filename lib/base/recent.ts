import { LRUCache } from "lru-cache";

/** Remembers the values that were last asked for, by a key of plain data. */
export class Recent<Value> {
  /** Boxed, since a value may be undefined. */
  private readonly values: LRUCache<string, { value: Value }, () => Value>;

  constructor(max: number) {
    this.values = new LRUCache({ max, memoMethod: (_key, _stale, { context: create }) => ({ value: create() }) });
  }

  get(key: unknown, create: () => Value): Value {
    return this.values.memo(JSON.stringify(key) ?? "", { context: create }).value;
  }
}
