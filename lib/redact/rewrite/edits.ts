import { type Lines, placedMatches } from "./placed";
import { fateOf, isReplaced, type Replacements, reachOf } from "./replacements";
import { findMatches, inOrder } from "./search";
import type { Match } from "./spellings";

/** A range of bytes to replace. */
export type Edit = Match;

/** Everything that changes in a text, in order. Without `lines` it is no part of an input, so nothing is placed in it. */
export function findEdits(replacements: Replacements, bytes: Uint8Array, lines?: Lines): Edit[] {
  const matches = lines ? replacements.layers.flatMap(({ placed }) => placedMatches(placed, bytes, lines)) : [];
  for (const { search } of replacements.layers) findMatches(search, bytes, matches);
  inOrder(matches);

  const edits: Edit[] = [];
  /** How far the matches of each sort reach that start at or before the present one. */
  const until = { spared: 0, kept: 0, phrase: 0 };
  for (let index = 0, noted = 0, end = 0; index < matches.length; index++) {
    const match = matches[index];
    const { from, to, entry } = match;
    for (; noted < matches.length && matches[noted].from <= from; noted++) {
      const fate = fateOf(replacements, matches[noted].entry);
      if (fate !== "spared" && fate !== "kept" && fate !== "phrase") continue;
      until[fate] = Math.max(until[fate], matches[noted].to);
    }
    const fate = fateOf(replacements, entry);
    if (to <= end || to <= from || !isReplaced(fate)) continue;
    if (fate === "word" && to <= until.spared) continue;
    if ((fate === "word" || fate === "identifier") && to <= until.kept) continue;
    const reach = match.isPlaced ? "words" : reachOf(replacements, entry);
    if (reach === "placed" || (reach === "phrases" && to > until.phrase)) continue;
    // Of two values that overlap neither may leave a part behind, but a piece's tail needs no placeholder of its own.
    edits.push(from >= end ? match : { ...match, from: end, isRest: match.isRest || match.form === "piece" });
    end = to;
  }
  return edits;
}
