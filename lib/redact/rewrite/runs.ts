import { BACKSLASH, isAlphanumeric, isDigit, QUOTE, SPACE } from "../../text/bytes";
import { Characters, NOTHING } from "./characters";

/** These two begin and end a colour code. */
const BRACKET = 91;
const LETTER_M = 109;
const SEPARATOR = 0;
const DECODED = 1;
/** For each byte: a letter or digit in lower case, or one of the two above. */
const CLASSES = new Uint8Array(256).map((_, byte) => {
  if (isAlphanumeric(byte)) return byte | 32;
  return byte >= 128 || "\\%&[".includes(String.fromCharCode(byte)) ? DECODED : SEPARATOR;
});
const LETTER = /[\p{L}\p{N}\p{M}]/u;
const foldedLetters = new Map<number, number>();

/** A letter or digit of any script in lower case, or 0 for any other character. */
export function folded(code: number): number {
  if (code < 128) return CLASSES[code] > DECODED ? CLASSES[code] : 0;
  let letter = foldedLetters.get(code);
  if (letter === undefined) {
    const text = String.fromCodePoint(Math.min(code, 0x10ffff));
    letter = LETTER.test(text) ? (text.toUpperCase().toLowerCase().codePointAt(0) ?? 0) : 0;
    foldedLetters.set(code, letter);
  }
  return letter;
}

/** A form writes a space as `+`, and a web page as a no-break space. */
export function foldedSign(code: number): number {
  return code === 43 || code === 0xa0 ? SPACE : code;
}

/** Goes through the runs of letters and digits in a text, and knows each by two hashes, whatever its case or escapes. */
export class Runs {
  readonly characters: Characters;
  from = 0;
  /** The next run is looked for from here. */
  to = 0;
  hash = 0;
  check = 0;

  constructor(readonly bytes: Uint8Array) {
    this.characters = new Characters(bytes);
  }

  next(): boolean {
    const { bytes, characters } = this;
    const { length } = bytes;
    let at = this.to;
    for (;;) {
      while (at < length && CLASSES[bytes[at]] === SEPARATOR) at++;
      if (at >= length) return false;
      if (CLASSES[bytes[at]] !== DECODED) break;
      // An escaped quote, which is by far the commonest escape.
      if (bytes[at] === BACKSLASH && bytes[at + 1] === QUOTE) at += 2;
      else if (bytes[at] === BRACKET && !isDigit(bytes[at + 1]) && bytes[at + 1] !== LETTER_M) at++;
      else if (folded(characters.read(at)) === 0) at = characters.end;
      else break;
    }
    this.from = at;
    let hash = 0;
    let check = 0;
    while (at < length) {
      let letter = CLASSES[bytes[at]];
      if (letter > DECODED) at++;
      else {
        letter =
          letter === SEPARATOR || (bytes[at] === BACKSLASH && bytes[at + 1] === QUOTE)
            ? 0
            : folded(characters.read(at));
        if (letter === 0) break;
        at = characters.end;
      }
      hash = Math.imul(hash ^ letter, 0x01000193);
      check = (Math.imul(check, 0x2c1b3c6d) + letter) | 0;
    }
    this.to = at;
    this.hash = hash;
    this.check = check;
    return true;
  }

  /** A hash of the signs between an earlier offset and this run. */
  gapSince(from: number): number {
    const { characters } = this;
    let hash = 1;
    for (let at = from; at < this.from; at = characters.end) {
      const code = characters.read(at);
      if (code !== NOTHING) hash = (Math.imul(hash, 131) + foldedSign(code)) | 0;
    }
    return hash;
  }
}
