import {
  AMPERSAND,
  BACKSLASH,
  decode,
  encode,
  isAlphanumeric,
  LOWERED,
  NEWLINE,
  PERCENT,
  type TextPool,
  viewOf,
} from "./bytes";
import { afterBackslashes } from "./edges";
import { createFilter, type Filter, hash4, mayHold } from "./filter";

// Escapes come in too many mixtures and depths to list a value's spellings. So value and text are both brought to one
// plain form, in which it does not matter how often, or for what language, a character was escaped.

export interface Unescaped {
  bytes: Uint8Array;
  /** The offset in the original of each byte, and then of the end. */
  origins: Uint32Array;
}

interface Escape {
  end: number;
  /** A byte, or beyond 255 a code point plus 256. */
  value: number;
}

/** A run of backslashes or of `%25` counts as one round, so this is about mixtures: XML in JSON in a URL. */
const ROUNDS = 4;
/** How far from its first escape a value is followed. */
const REACH = 32_768;
const CONTROLS = new Map([..."nrtbf"].map((letter, index) => [letter.charCodeAt(0), [10, 13, 9, 8, 12][index]]));
const ENTITY = /^&(?:(amp|lt|gt|quot|apos)|#(\d{1,7})|#x([\da-f]{1,6}));/i;
const ENTITIES: Record<string, number> = { amp: 38, lt: 60, gt: 62, quot: 34, apos: 39 };
const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(LOWERED[byte])),
);

function hexAt(text: Uint8Array, from: number, digits: number): number {
  let value = 0;
  for (let at = from; at < from + digits; at++) {
    if (at >= text.length || HEX[text[at]] < 0) return -1;
    value = value * 16 + HEX[text[at]];
  }
  return value;
}

function character(codePoint: number, end: number): Escape {
  return { end, value: codePoint < 128 ? codePoint : Math.min(codePoint, 0x10ffff) + 256 };
}

function readEscape(text: Uint8Array, at: number): Escape | undefined {
  const byte = text[at];
  if (byte === BACKSLASH) return readBackslashes(text, at);
  if (byte === AMPERSAND) return readEntity(text, at);
  if (byte !== PERCENT) return undefined;
  let digits = at + 1;
  while (hexAt(text, digits, 2) === PERCENT && hexAt(text, digits + 2, 2) >= 0) digits += 2;
  const value = hexAt(text, digits, 2);
  if (value >= 0 && (value < 0x80 || isPartOfCharacter(text, at, digits + 2, value))) return { end: digits + 2, value };
  return digits > at + 1 ? { end: digits, value: PERCENT } : undefined;
}

/** A byte of UTF-8 has another beside it. A lone `%ba` is a percent sign and two letters, as in a password. */
function isPartOfCharacter(text: Uint8Array, from: number, to: number, byte: number): boolean {
  return byte >= 0xc0 ? text[to] === PERCENT : from >= 3 && hexAt(text, from - 2, 2) >= 0x80;
}

function readBackslashes(text: Uint8Array, from: number): Escape | undefined {
  const at = afterBackslashes(text, from);
  const next = text[at];
  if (next >= 32 && next < 127 && !isAlphanumeric(next)) return { end: at + 1, value: next };
  const control = CONTROLS.get(next);
  if (control !== undefined) return { end: at + 1, value: control };
  if (next === 120 && hexAt(text, at + 1, 2) >= 0) return { end: at + 3, value: hexAt(text, at + 1, 2) };
  const unit = next === 117 ? hexAt(text, at + 1, 4) : -1;
  if (unit < 0) return at > from + 1 ? { end: at, value: BACKSLASH } : undefined;
  const second = afterBackslashes(text, at + 5);
  const low = unit >> 10 === 0x36 && text[second] === 117 ? hexAt(text, second + 1, 4) : -1;
  if (low >> 10 === 0x37) return character(0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff), second + 5);
  return character(unit, at + 5);
}

function readEntity(text: Uint8Array, at: number): Escape | undefined {
  const ahead = text.subarray(at, at + 11);
  const match = ahead.includes(59) ? ENTITY.exec(String.fromCharCode(...ahead)) : null;
  if (!match) return undefined;
  const [whole, name, decimal, hex] = match;
  const codePoint = name ? ENTITIES[name.toLowerCase()] : decimal ? Number(decimal) : Number.parseInt(hex, 16);
  return character(codePoint, at + whole.length);
}

function mayStartEscape(byte: number): boolean {
  return byte === BACKSLASH || byte === PERCENT || byte === AMPERSAND;
}

function unescapeOnce({ bytes: text, origins }: Unescaped): Unescaped & { isDone: boolean } {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  let isDone = true;
  // The text only shrinks, so its origins can be overwritten as they are read.
  for (let at = 0; at < text.length; ) {
    const found = mayStartEscape(text[at]) ? readEscape(text, at) : undefined;
    const origin = origins[at];
    if (found && found.value > 255) {
      for (const byte of encode(String.fromCodePoint(found.value - 256))) {
        origins[length] = origin;
        bytes[length++] = byte;
      }
    } else {
      origins[length] = origin;
      bytes[length++] = found ? found.value : text[at];
    }
    if (found && mayStartEscape(found.value)) isDone = false;
    at = found ? found.end : at + 1;
  }
  origins[length] = origins[text.length];
  return { bytes: bytes.subarray(0, length), origins, isDone };
}

function unescapeRange(text: Uint8Array, from: number, to: number): Unescaped {
  const origins = new Uint32Array(to - from + 1);
  for (let index = 0; index < origins.length; index++) origins[index] = from + index;
  let plain = unescapeOnce({ bytes: text.subarray(from, to), origins });
  for (let round = 1; round < ROUNDS && !plain.isDone; round++) plain = unescapeOnce(plain);
  return plain;
}

export function plainForm(value: string): string {
  if (!/[\\%&]/.test(value)) return value;
  const bytes = encode(value);
  let end = bytes.length;
  // In a text, backslashes at a value's end merge with the escape of the quote that follows.
  while (bytes[end - 1] === BACKSLASH) end--;
  return decode(unescapeRange(bytes, 0, end).bytes);
}

function contextHash(beforeLast: number, last: number, value: number): number {
  return hash4((beforeLast << 16) | (last << 8) | value);
}

const ANY = 0xff;

/** Each character of a needle that might be escaped, with the two before it. Most escapes in a log fit none. */
export function escapeContexts({ bytes, starts }: TextPool): Filter {
  return createFilter(2 ** 15, (add) => {
    for (let needle = 0; needle < starts.length - 1; needle++) {
      const start = starts[needle];
      for (let at = start; at < starts[needle + 1]; at++) {
        if (at > start && isAlphanumeric(bytes[at])) continue;
        add(contextHash(at > start + 1 ? bytes[at - 2] : ANY, at > start ? bytes[at - 1] : ANY, bytes[at]));
      }
    }
  });
}

function matters(contexts: Filter, text: Uint8Array, at: number, value: number): boolean {
  return (
    value > 127 ||
    mayStartEscape(value) ||
    mayHold(contexts, contextHash(text[at - 2], text[at - 1], value)) ||
    mayHold(contexts, contextHash(ANY, text[at - 1], value)) ||
    mayHold(contexts, contextHash(ANY, ANY, value))
  );
}

/** Skips four bytes at a time while none of them is a backslash or one of `$%&'`. */
function nextCandidate(view: DataView, from: number): number {
  let at = from;
  for (const last = view.byteLength - 4; at <= last; at += 4) {
    const word = view.getInt32(at, true);
    const backslashes = word ^ 0x5c5c5c5c;
    const others = (word | 0x03030303) ^ 0x27272727;
    if ((((backslashes - 0x01010101) & ~backslashes) | ((others - 0x01010101) & ~others)) & 0x80808080) break;
  }
  return at;
}

/** The plain form of each stretch of a line in which a needle may stand escaped. */
export function* escapedStretches(text: Uint8Array, contexts: Filter): Generator<Unescaped> {
  const view = viewOf(text);
  for (let at = 0; at < text.length; ) {
    at = nextCandidate(view, at);
    for (const end = Math.min(at + 4, text.length); at < end; ) {
      const found = readEscape(text, at);
      if (!found || !matters(contexts, text, at, found.value)) {
        at = found ? found.end : at + 1;
        continue;
      }
      let from = at;
      while (from > 0 && from > at - REACH && text[from - 1] !== NEWLINE) from--;
      const farthest = Math.min(found.end + 2 * REACH, text.length);
      const lineEnd = text.subarray(at, farthest).indexOf(NEWLINE);
      yield unescapeRange(text, from, lineEnd < 0 ? farthest : at + lineEnd);
      at = lineEnd < 0 ? found.end + REACH : at + lineEnd;
    }
  }
}
