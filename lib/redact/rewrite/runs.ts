import { BACKSLASH, isAlphanumeric, QUOTE, SPACE } from "../../text/bytes";
import { Characters, NOTHING } from "./characters";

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
  return foldedBeyondAscii(code);
}

function foldedBeyondAscii(code: number): number {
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

/** A run's row has its start, its end, and two hashes that are the same whatever its case or escapes. */
export const FROM = 0;
export const TO = 1;
export const HASH = 2;
export const CHECK = 3;
export const RUN = 4;
/** So many are read at a time, which keeps the rows in the processor's cache however long the text. */
const BATCH = 1024;

/** The runs of letters and digits in a text. They are given by the offsets of their rows. */
export class Runs {
  readonly characters: Characters;
  /** The first row is for `readAlone`. */
  rows: Int32Array;
  /** Where the rows that have been read end. */
  end = RUN;
  private at = 0;

  constructor(readonly bytes: Uint8Array) {
    this.characters = new Characters(bytes);
    this.rows = new Int32Array(Math.min(2 + (bytes.length >> 1), BATCH) * RUN);
  }

  /** Whether the text has this run. It reads on if need be, which may replace `rows`. */
  has(run: number): boolean {
    if (run >= this.end) this.readOn();
    return run < this.end;
  }

  /** Drops the rows before this one, and gives its new offset. */
  keepFrom(run: number): number {
    this.rows.copyWithin(RUN, run, this.end);
    this.end -= run - RUN;
    return RUN;
  }

  /** Puts the run that starts at this byte into the first row. */
  readAlone(from: number): void {
    const { at, end } = this;
    this.read(from, 0, RUN);
    this.at = at;
    this.end = end;
  }

  /** A hash of the signs between a run and the one before it. */
  gapBefore(run: number): number {
    const { characters, rows } = this;
    let hash = 1;
    for (let at = rows[run - RUN + TO]; at < rows[run + FROM]; at = characters.end) {
      const code = characters.read(at);
      if (code !== NOTHING) hash = (Math.imul(hash, 131) + foldedSign(code)) | 0;
    }
    return hash;
  }

  private readOn(): void {
    if (this.at >= this.bytes.length) return;
    if (this.end === this.rows.length) {
      const larger = new Int32Array(this.end * 2);
      larger.set(this.rows);
      this.rows = larger;
    }
    this.read(this.at, this.end, Math.min(this.end + BATCH * RUN, this.rows.length));
  }

  private read(start: number, first: number, end: number): void {
    const { bytes, characters, rows } = this;
    const { length } = bytes;
    const classes = CLASSES;
    let at = start;
    let run = first;
    while (at < length && run < end) {
      let letter = classes[bytes[at]];
      if (letter === SEPARATOR) {
        at++;
        continue;
      }
      const from = at;
      let hash = 0;
      let check = 0;
      let next = at + 1;
      while (letter !== SEPARATOR) {
        if (letter === DECODED) {
          // An escaped quote is by far the commonest escape.
          const isQuote = bytes[at] === BACKSLASH && next < length && bytes[next] === QUOTE;
          letter = isQuote ? 0 : folded(characters.read(at));
          next = isQuote ? at + 2 : characters.end;
          if (letter === 0) break;
        }
        hash = Math.imul(hash ^ letter, 0x01000193);
        check = (Math.imul(check, 0x2c1b3c6d) + letter) | 0;
        at = next++;
        letter = at < length ? classes[bytes[at]] : SEPARATOR;
      }
      if (at > from) {
        rows[run + FROM] = from;
        rows[run + TO] = at;
        rows[run + HASH] = hash;
        rows[run + CHECK] = check;
        run += RUN;
      }
      at = next;
    }
    this.at = at;
    this.end = run;
  }
}
