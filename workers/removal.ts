import { Problem } from "../lib/base/errors";
import type { Redaction } from "../lib/redact/redaction";
import { PLACEHOLDER } from "../lib/text/placeholders";

const MAX_PIECES = 100;
const MIN_CHARS = 3;
const EDGE_CHARS = new Set(" \t\r\"'`,;:/\\(){}[]<>");

/** The raw text that must be removed for this stretch of redacted text to go, as one piece a line. */
export function rawTextOf(redaction: Redaction, shown: string): string {
  const pieces = shown.split("\n").flatMap((line) => piecesOf(redaction, trimEdges(line)));
  const distinct = new Set(pieces.filter((piece) => piece.length >= MIN_CHARS && /[\p{L}\p{N}]/u.test(piece)));
  if (distinct.size === 0)
    throw new Problem("bad-request", "That holds nothing more to redact. It takes three characters or more.");
  if (distinct.size > MAX_PIECES)
    throw new Problem("bad-request", "That is too much to redact at once. Select one value.");
  return [...distinct].join("\n");
}

/** The line with its originals put back. Failing that, or if one is a credential, what lies between its placeholders. */
function piecesOf(redaction: Redaction, line: string): string[] {
  const between = line.split(PLACEHOLDER).map(trimEdges);
  if (between.length === 1 || between.every((piece) => piece === "")) return between;
  const originals = new Map(redaction.review.lookUp(line).map(({ placeholder, original }) => [placeholder, original]));
  const restored = line.replace(PLACEHOLDER, (placeholder) => originals.get(placeholder) ?? "\n");
  return redaction.redactName(restored) === line ? [restored] : between;
}

// Quotes and brackets that were selected by a slip belong to the syntax around a value.
function trimEdges(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && EDGE_CHARS.has(text[from])) from++;
  while (to > from && EDGE_CHARS.has(text[to - 1])) to--;
  return text.slice(from, to);
}
