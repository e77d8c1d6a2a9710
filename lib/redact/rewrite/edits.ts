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
  return editsAmong(replacements, inOrder(matches));
}

/** Those of the matches, which must be in order, that the settings replace. */
function editsAmong(replacements: Replacements, matches: readonly Match[]): Edit[] {
  const edits: Edit[] = [];
  // How far the matches of each sort reach that start at or before the present one.
  let [spared, kept, phrase] = [0, 0, 0];
  for (let index = 0, noted = 0, end = 0; index < matches.length; index++) {
    const match = matches[index];
    const { from, to, entry } = match;
    for (; noted < matches.length && matches[noted].from <= from; noted++) {
      const fate = fateOf(replacements, matches[noted].entry);
      if (fate === "phrase") phrase = Math.max(phrase, matches[noted].to);
      else if (fate === "kept") kept = Math.max(kept, matches[noted].to);
      else if (fate === "spared") spared = Math.max(spared, matches[noted].to);
    }
    const fate = fateOf(replacements, entry);
    if (to <= end || to <= from || !isReplaced(fate)) continue;
    if (fate === "word" && to <= spared) continue;
    if ((fate === "word" || fate === "identifier") && to <= kept) continue;
    const reach = match.isPlaced ? "words" : reachOf(replacements, entry);
    if (reach === "placed" || (reach === "phrases" && to > phrase)) continue;
    // Of two values that overlap neither may leave a part behind, but a piece's tail needs no placeholder of its own.
    edits.push(from >= end ? match : tailOf(match, end));
    end = to;
  }
  return edits;
}

function tailOf({ to, entry, form, casing, isPlaced, isRest }: Match, from: number): Edit {
  return { from, to, entry, form, casing, isPlaced, isRest: isRest || form === "piece" };
}
