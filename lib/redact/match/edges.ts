import { BACKSLASH, DOT, isAlphanumeric, isDigit, isLower, isUpper, QUOTE } from "./bytes";

/** What must lie on either side of a text for it to be the value. */
export const EDGES = ["anything", "word", "digits", "number", "quotes"] as const;
export type Edges = (typeof EDGES)[number];

/** From this length on, a value goes inside longer words too. */
const DISTINCTIVE_LENGTH = 7;
/** A shorter number may well turn up by chance between the letters of a hash. */
const DISTINCTIVE_DIGITS = 9;
/** More digits than this are data, and go inside longer runs too. */
const LONGEST_NUMBER = 40;
const ESCAPE_BEFORE = /(?:\\[nrtbf]|\\u[\da-f]{4}|\\x[\da-f]{2}|%(?:25)*[\da-f]{2}|\[[\d;]*[mK])$/i;

export function edgesOf(value: string): Edges {
  if (value.length > LONGEST_NUMBER) return "anything";
  if (/^\d+$/.test(value)) return value.length < DISTINCTIVE_DIGITS ? "number" : "digits";
  if (/^\d[\d.-]{5,13}\d$/.test(value)) return "digits";
  return value.length < DISTINCTIVE_LENGTH ? "word" : "anything";
}

export function fitsEdges(edges: Edges, text: Uint8Array, from: number, to: number): boolean {
  switch (edges) {
    case "anything":
      return true;
    case "word":
      return (isWordEdge(text, from, to - from) || followsEscape(text, from)) && isWordEdge(text, to, to - from);
    case "digits":
      return (!isDigit(text[from - 1]) || followsEscape(text, from)) && !isDigit(text[to]);
    case "number":
      return standsAsNumber(text, from, to);
    case "quotes":
      return text[from - 1] === QUOTE && text[afterBackslashes(text, to)] === QUOTE;
  }
}

export function afterBackslashes(text: Uint8Array, from: number): number {
  let at = from;
  while (text[at] === BACKSLASH) at++;
  return at;
}

/** The last character of `\n`, `%20` or a colour code is no part of the word that follows. */
function followsEscape(text: Uint8Array, at: number): boolean {
  return ESCAPE_BEFORE.test(String.fromCharCode(...text.subarray(Math.max(at - 10, 0), at)));
}

function isWordEdge(text: Uint8Array, at: number, length: number): boolean {
  const [left, right] = [text[at - 1], text[at]];
  if (!isAlphanumeric(left) || !isAlphanumeric(right)) return true;
  // As in `acmeProd` and `acme01`. A shorter word would be found like that in every hash.
  return length >= 4 && ((isLower(left) && isUpper(right)) || isDigit(left) !== isDigit(right));
}

function standsAsNumber(text: Uint8Array, from: number, to: number): boolean {
  if (isAlphanumeric(text[to]) || (text[to] === DOT && isDigit(text[to + 1]))) return false;
  if (text[from - 1] === DOT) return !isDigit(text[from - 2]);
  return !isAlphanumeric(text[from - 1]) || followsEscape(text, from);
}
