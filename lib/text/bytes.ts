const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const NEWLINE = 10;
export const RETURN = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const PERCENT = 37;
export const AMPERSAND = 38;
export const DOT = 46;
export const BACKSLASH = 92;

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

export function decode(bytes: Uint8Array, from = 0, to: number = bytes.length): string {
  return decoder.decode(bytes.subarray(from, to));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

// These take the `undefined` of an index out of range for no character at all.

export function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

export function isUpper(byte: number): boolean {
  return byte >= 65 && byte <= 90;
}

export function isLower(byte: number): boolean {
  return byte >= 97 && byte <= 122;
}

export function isAlphanumeric(byte: number): boolean {
  return isLower(byte) || isDigit(byte) || isUpper(byte);
}

export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** The offset that lies `units` UTF-16 units after `from`. */
export function advance(bytes: Uint8Array, from: number, units: number): number {
  let at = from;
  for (let left = units; left > 0 && at < bytes.length && bytes[at] !== NEWLINE; left--) {
    if (bytes[at++] >= 0xf0) left--;
    while (isContinuation(bytes[at])) at++;
  }
  return at;
}

/** How many UTF-16 units the bytes in a range make. */
export function unitsBetween(bytes: Uint8Array, from: number, to: number): number {
  let units = 0;
  for (let at = from; at < to; at++) if (!isContinuation(bytes[at])) units += bytes[at] >= 0xf0 ? 2 : 1;
  return units;
}

export function newlinesBetween(bytes: Uint8Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) count++;
  return count;
}
