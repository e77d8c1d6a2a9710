import { LABEL, NAME, WHOLE_NAME } from "../policy/evidence";
import type { Tallied } from "../policy/owner-words";
import { findEdits } from "../rewrite/edits";
import type { Replacements } from "../rewrite/replacements";
import { findMatches, type Search } from "../rewrite/search";
import type { Segment } from "../segment";
import { outside, type Tally, tallyOf } from "./occurrences";
import type { LeftWord } from "./types";

/** How often each word of the search stays in the output, and where first. */
export function wordsLeft({
  replacements,
  search,
}: {
  replacements: Replacements;
  search: Search;
}): (segment: Segment) => Map<number, Tally> {
  return (segment) =>
    tallyOf(segment, (bytes, lines) => outside(findMatches(search, bytes), findEdits(replacements, bytes, lines)));
}

/** A word that goes only from the names that hold it may still be a label, or a name by itself. */
export function standsOutsidePhrases({ evidence }: Tallied): boolean {
  return (evidence & (LABEL | WHOLE_NAME)) !== 0;
}

const PLACES: readonly LeftWord["place"][] = ["name", "label", "other"];

export function leftWords(words: readonly Tallied[], tallies: ReadonlyMap<number, Tally>): LeftWord[] {
  return [...tallies]
    .map(([index, tally]): LeftWord => {
      const { text, evidence } = words[index];
      return { text, place: evidence & NAME ? "name" : evidence & LABEL ? "label" : "other", ...tally };
    })
    .sort((a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place) || a.input - b.input || a.line - b.line);
}
