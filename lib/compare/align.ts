import { groupBy } from "../base/group";
import type { Both } from "./comparison";

/** An item whose key is undefined takes no part in that round. */
export type Key<Item> = (item: Item) => string | undefined;

/** Pairs, and what is left of each side. */
export interface Alignment<Item> extends Both<Item[]> {
  pairs: Both<Item>[];
}

/** Pairs the items of two lists whatever their order: by the first key, then those that are left by the next. */
export function align<Item>(items: Both<readonly Item[]>, keys: readonly Key<Item>[]): Alignment<Item> {
  const pairs: Both<Item>[] = [];
  const [good, bad] = [new Set(items.good), new Set(items.bad)];
  for (const key of keys) {
    if (good.size === 0 || bad.size === 0) break;
    const waiting = groupBy([...good].reverse(), key);
    for (const item of bad) {
      const own = key(item);
      const partner = own === undefined ? undefined : waiting.get(own)?.pop();
      if (partner === undefined) continue;
      pairs.push({ good: partner, bad: item });
      good.delete(partner);
      bad.delete(item);
    }
  }
  return { pairs, good: [...good], bad: [...bad] };
}

/** One item for each key: the last, at the position of the first. */
export function lastOfEach<Item>(items: readonly Item[], key: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}
