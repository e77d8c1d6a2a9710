import { detach } from "../source/source";

/** Works something out once for each object, however often it is asked for, and lets go of it with the object. */
export function oncePer<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    const earlier = known.get(key);
    if (earlier !== undefined || known.has(key)) return earlier as Result;
    const result = compute(key);
    known.set(key, result);
    return result;
  };
}

const MOST_REMEMBERED = 10_000;

/**
 * The same for names, of which a log has few and repeats them often. The result must not be changed.
 * It starts afresh when full: keeping an order of use, as lru-cache does, made a look-up 1.3 to 1.5 times as slow.
 */
export function remembered<Result extends NonNullable<unknown> | null>(
  compute: (name: string) => Result,
): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    let result = known.get(name);
    if (result === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      const own = detach(name);
      result = compute(own);
      known.set(own, result);
    }
    return result;
  };
}
