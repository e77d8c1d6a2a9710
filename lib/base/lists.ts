/** Adds to the list that a map keeps under that key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function distinct<Item>(items: Iterable<Item | undefined>): Item[] {
  return [...new Set(items)].filter((item) => item !== undefined);
}

/** In a list that is sorted by `rank`, the number of items whose rank is not above `limit`. */
export function countUpTo<Item>(items: readonly Item[], limit: number, rank: (item: Item) => number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (rank(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
