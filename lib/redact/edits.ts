import { casingOf } from "./match/casing";
import { findMatches, type Interest } from "./match/search";
import { type Lines, type PlacedMatch, placedMatches } from "./placed";
import { isReplaced, type RewritePlan, roleOf, STRAY_WORD } from "./plan";
import { type Range, visitTokens } from "./strict/tokens";

/** A range of bytes to replace. */
export type Edit = PlacedMatch;

export interface Found {
  /** In order, and without overlaps. */
  edits: Edit[];
  /** Values that stay on purpose, and names that go word by word. Each in order of their starts. */
  spared: Edit[];
  phrases: Edit[];
}

/** Where the ledger's values stand in a text. Without `lines` it is no part of an input, so nothing is placed in it. */
export function findValues(plan: RewritePlan, bytes: Uint8Array, lines?: Lines): Found {
  const interest = (entry: number): Interest => {
    const role = roleOf(plan, entry);
    if (isReplaced(role)) return "take";
    return role === "off" && !plan.words ? "skip" : "note";
  };
  // The sort is stable, so of two matches of one range a placed one wins.
  const matches: Edit[] = [
    ...(lines ? plan.layers.flatMap(({ placed }) => placedMatches(placed, bytes, lines)) : []),
    ...plan.layers.flatMap(({ search }) => findMatches(search, bytes, interest)),
  ].sort((a, b) => a.from - b.from || b.to - a.to);

  const found: Found = { edits: [], spared: [], phrases: [] };
  const replaced: Edit[] = [];
  for (const match of matches) {
    const role = roleOf(plan, match.entry);
    (isReplaced(role) ? replaced : role === "phrase" ? found.phrases : found.spared).push(match);
  }
  const isKept = coverTest(found.spared.filter(({ entry }) => roleOf(plan, entry) === "kept"));
  let end = 0;
  for (const edit of replaced) {
    if (edit.to <= end || edit.to <= edit.from || (roleOf(plan, edit.entry) === "identifier" && isKept(edit))) continue;
    // Of two values that overlap neither may leave a part behind, but a piece's tail needs no placeholder of its own.
    found.edits.push(edit.from >= end ? edit : { ...edit, from: end, isRest: edit.isRest || edit.form === "piece" });
    end = edit.to;
  }
  return found;
}

/** Tells whether one of the ranges holds another range. Both must come in order of their starts. */
function coverTest(ranges: readonly Range[]): (range: Range) => boolean {
  let next = 0;
  let end = 0;
  return ({ from, to }) => {
    for (; next < ranges.length && ranges[next].from <= from; next++) end = Math.max(end, ranges[next].to);
    return to <= end;
  };
}

/** Everything that changes in a text, in order. */
export function findEdits(plan: RewritePlan, bytes: Uint8Array, lines?: Lines): Edit[] {
  const found = findValues(plan, bytes, lines);
  const { words } = plan;
  if (!words) return found.edits;
  const edits = [...found.edits];
  visitTokens(words, bytes, found, ({ unknown }) => {
    for (const { from, to, word, form } of unknown) {
      const entry = words.entries.get(word) ?? STRAY_WORD;
      if (isReplaced(roleOf(plan, entry))) edits.push({ from, to, entry, form, casing: casingOf(bytes, from, to) });
    }
  });
  return edits.sort((a, b) => a.from - b.from);
}
