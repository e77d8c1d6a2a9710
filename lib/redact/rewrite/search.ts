import type { Sought } from "../claim";
import { findInner, type InnerIndex, indexInner } from "./inner-search";
import { byPosition, type Match } from "./spellings";
import { findWords, indexWords, type WordIndex } from "./word-search";

/** Values made ready to be found. */
export interface Search {
  words: WordIndex;
  inner: InnerIndex;
  /** Words that go only inside phrases. They are common, so they are sought nowhere else. */
  parts: WordIndex;
  phrases: ReadonlySet<number>;
}

export function prepareSearch(values: readonly Sought[]): Search {
  return {
    words: indexWords(values.filter(({ reach }) => reach !== "phrases")),
    inner: indexInner(values),
    parts: indexWords(values.filter(({ reach }) => reach === "phrases")),
    phrases: new Set(values.filter(({ isPhrase }) => isPhrase).map(({ entry }) => entry)),
  };
}

/** Adds where the values stand, whatever the settings make of them. Matches may overlap. */
export function findMatches({ words, inner, parts }: Search, bytes: Uint8Array, matches: Match[] = []): Match[] {
  findWords(words, parts, bytes, matches);
  findInner(inner, bytes, matches);
  return matches;
}

/** The sort is stable, so of two matches of one range the one found first wins. */
export function inOrder(matches: Match[]): Match[] {
  return matches.sort(byPosition);
}
