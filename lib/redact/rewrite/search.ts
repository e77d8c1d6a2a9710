import type { Sought } from "../claim";
import { findInner, type InnerIndex, indexInner } from "./inner-search";
import type { Match } from "./spellings";
import { findWords, indexWords, type WordIndex } from "./word-search";

/** Values made ready to be found. */
export interface Search {
  words: WordIndex;
  inner: InnerIndex;
}

export function prepareSearch(values: readonly Sought[]): Search {
  return { words: indexWords(values), inner: indexInner(values) };
}

/** Adds where the values stand, whatever the settings make of them. Matches may overlap. */
export function findMatches({ words, inner }: Search, bytes: Uint8Array, matches: Match[] = []): Match[] {
  findWords(words, bytes, matches);
  findInner(inner, bytes, matches);
  return matches;
}

/** By start, the longest first. The sort is stable, so of two matches of one range the one found first wins. */
export function inOrder(matches: Match[]): Match[] {
  return matches.sort((a, b) => a.from - b.from || b.to - a.to);
}
