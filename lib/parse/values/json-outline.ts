import { LIMITS } from "../../base/limits";

/** Where each object and array of a JSON text starts, in order, and the offset after its end. */
export interface Outline {
  starts: number[];
  ends: number[];
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const OPEN_BRACE = 0x7b;
/** From an opening bracket's code to that of its closing one. */
const TO_CLOSER = 2;
const SCALAR = /true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Undefined unless the text starts with a whole, well-formed object or array. It decodes nothing. */
export function outlineOf(text: string): Outline | undefined {
  const outline: Outline = { starts: [], ends: [] };
  const code = text.charCodeAt(0);
  return (code === OPEN_BRACE || code === OPEN_BRACKET) && skipContainer(text, 0, 1, outline) > 0 ? outline : undefined;
}

/** The offset of the quote that closes the string which opens at `from`, or -1. */
export function closingQuote(text: string, from: number): number {
  for (let end = text.indexOf('"', from + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return -1;
}

// Each of these gives the offset after what it skips, or 0 where that is malformed.

function skipContainer(text: string, from: number, depth: number, outline: Outline): number {
  const opener = text.charCodeAt(from);
  const index = outline.starts.push(from) - 1;
  outline.ends.push(0);
  let at = skipSpace(text, from + 1);
  while (text.charCodeAt(at) !== opener + TO_CLOSER) {
    if (opener === OPEN_BRACE) at = skipKey(text, at);
    if (at > 0) at = skipValue(text, at, depth, outline);
    if (at === 0) return 0;
    at = skipSpace(text, at);
    if (text.charCodeAt(at) === COMMA) at = skipSpace(text, at + 1);
    else if (text.charCodeAt(at) !== opener + TO_CLOSER) return 0;
  }
  outline.ends[index] = at + 1;
  return at + 1;
}

function skipKey(text: string, from: number): number {
  const end = text.charCodeAt(from) === QUOTE ? closingQuote(text, from) : -1;
  const colon = end < 0 ? 0 : skipSpace(text, end + 1);
  return text.charCodeAt(colon) === COLON ? skipSpace(text, colon + 1) : 0;
}

function skipValue(text: string, from: number, depth: number, outline: Outline): number {
  const code = text.charCodeAt(from);
  if (code === QUOTE) return closingQuote(text, from) + 1;
  if (code === OPEN_BRACE || code === OPEN_BRACKET) {
    return depth < LIMITS.nesting ? skipContainer(text, from, depth + 1, outline) : 0;
  }
  SCALAR.lastIndex = from;
  return SCALAR.test(text) ? SCALAR.lastIndex : 0;
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (at < text.length && text.charCodeAt(at) <= 0x20) at++;
  return at;
}
