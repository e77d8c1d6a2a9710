import { CHOICE, CODE, KEY, LABEL, NAME, PATH, PROVIDER, TYPE, WHOLE_NAME } from "../policy/words/evidence";
import type { Tallied } from "../policy/words/owner-words";
import { keptEdits } from "../rewrite/kept-edits";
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
    tallyOf(segment, (bytes, lines) => outside(findMatches(search, bytes), keptEdits(replacements).of(bytes, lines)));
}

/** A word that goes only from the names that hold it may still be a label, or a name by itself. */
export function standsOutsidePhrases({ evidence }: Tallied): boolean {
  return (evidence & (LABEL | WHOLE_NAME)) !== 0;
}

const PLACES: readonly LeftWord["place"][] = ["name", "label", "other"];
const VENDORS = KEY | PATH | CHOICE | CODE | TYPE | PROVIDER;

/** By place. Within one, the words that are also seen as the vendor's come last. */
export function leftWords(words: readonly Tallied[], tallies: ReadonlyMap<number, Tally>): LeftWord[] {
  const ranked = [...tallies].map(([index, tally]) => {
    const { text, evidence } = words[index];
    const place: LeftWord["place"] = evidence & NAME ? "name" : evidence & LABEL ? "label" : "other";
    return { word: { text, place, ...tally }, rank: 2 * PLACES.indexOf(place) + (evidence & VENDORS ? 1 : 0) };
  });
  ranked.sort((a, b) => a.rank - b.rank || a.word.input - b.word.input || a.word.line - b.word.line);
  return ranked.map(({ word }) => word);
}
