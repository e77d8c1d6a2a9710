import { lastAtMost } from "../../base/sorted";
import type { Interval } from "./tasks";

/** Of all sequences in which each begins after the one before has ended, the one that fills the most time. */
export function longestChain<Item extends Interval>(items: readonly Item[]): Item[] {
  const sorted = items.filter(({ start, end }) => end > start).sort((a, b) => a.end - b.end);
  // Position n stands for the first n items, so 0 for none.
  const ends = [0, ...sorted.map(({ end }) => end)];
  const best = [0];
  for (const [at, { start, end }] of sorted.entries()) {
    best.push(Math.max(best[at], best[lastAtMost(ends, start)] + end - start));
  }
  const chain: Item[] = [];
  for (let count = sorted.length; count > 0; ) {
    if (best[count] === best[count - 1]) count--;
    else {
      chain.push(sorted[count - 1]);
      count = lastAtMost(ends, sorted[count - 1].start);
    }
  }
  return chain.reverse();
}
