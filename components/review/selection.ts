import { PLACEHOLDER } from "../../lib/redact/placeholders";

const MAX_PIECES = 100;
const MIN_CHARS = 3;
const EDGE_CHARS = new Set(" \t\r\"'`,;:/\\(){}[]<>");

/**
 * What to remove for a stretch of redacted text. The raw log holds neither its placeholders nor, within one value,
 * its line breaks, so the pieces between those are removed one by one.
 */
export function piecesToRemove(selected: string): string[] {
  const pieces = selected.replace(PLACEHOLDER, "\n").split("\n").map(trimEdges);
  const distinct = new Set(pieces.filter((piece) => piece.length >= MIN_CHARS && /[\p{L}\p{N}]/u.test(piece)));
  return distinct.size > MAX_PIECES ? [] : [...distinct];
}

// Quotes and brackets that were selected by a slip belong to the syntax around a value.
function trimEdges(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && EDGE_CHARS.has(text[from])) from++;
  while (to > from && EDGE_CHARS.has(text[to - 1])) to--;
  return text.slice(from, to);
}
