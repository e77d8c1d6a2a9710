import { AMPERSAND, BACKSLASH, isContinuation, isDigit, PERCENT } from "../../text/bytes";

/** What `read` gives for a colour code or a backslash: they part words, but are no part of a value. */
export const NOTHING = 0;

const BRACKET = 91;
const ESCAPE = 27;
const MALFORMED = -1;
const CONTROLS = new Map([..."abfnrtv"].map((letter, at) => [letter.charCodeAt(0), "\x07\b\f\n\r\t\v".charCodeAt(at)]));
const ENTITY = /^(?:(amp|lt|gt|quot|apos|nbsp)|(?:#|%(?:25)*23)(x?[\da-f]{1,7}))(?:;|%(?:25)*3b)/i;
const ENTITIES: Record<string, number> = { amp: 38, lt: 60, gt: 62, quot: 34, apos: 39, nbsp: 32 };
const LONGEST_ENTITY = 24;

const IS_ITSELF = new Uint8Array(256).map((_, byte) =>
  Number(byte < 128 && ![BACKSLASH, PERCENT, AMPERSAND, BRACKET, ESCAPE].includes(byte)),
);

/** It is a character by itself, and starts no escape. */
export function isItself(byte: number): boolean {
  return IS_ITSELF[byte] === 1;
}

/** Whether a backslash before this byte may make a control character of it. */
export function isEscapeLetter(byte: number): boolean {
  return CONTROLS.has(byte);
}

function hexDigit(byte: number): number {
  if (isDigit(byte)) return byte - 48;
  return (byte | 32) >= 97 && (byte | 32) <= 102 ? (byte | 32) - 87 : MALFORMED;
}

/** Reads UTF-8 through any depth of backslash, percent and XML escapes, so that all spellings of a text read alike. */
export class Characters {
  /** Where the last character that was read ends. */
  end = 0;

  constructor(readonly bytes: Uint8Array) {}

  read(at: number): number {
    const byte = this.bytes[at];
    if (isItself(byte)) {
      this.end = at + 1;
      return byte;
    }
    return this.decode(at);
  }

  private decode(at: number): number {
    let code = this.utf8(at);
    for (;;) {
      const { end } = this;
      const inner = this.escapedBy(code, end);
      if (inner === MALFORMED) {
        this.end = end;
        return code === BACKSLASH || code === ESCAPE ? NOTHING : code;
      }
      code = inner;
    }
  }

  private escapedBy(sign: number, at: number): number {
    if (sign === BACKSLASH) return this.backslashed(at);
    if (sign === PERCENT) return this.escapedBytes(at);
    if (sign === AMPERSAND) return this.entity(at);
    return sign === BRACKET ? this.colour(at) : MALFORMED;
  }

  private utf8(at: number): number {
    const { bytes } = this;
    const lead = bytes[at];
    let code = lead < 0xc0 ? lead : lead & (0xff >> (Math.clz32(~lead << 24) + 1));
    this.end = at + 1;
    while (lead >= 0xc0 && this.end < at + 4 && isContinuation(bytes[this.end])) {
      code = (code << 6) | (bytes[this.end++] & 63);
    }
    return code;
  }

  private hex(at: number, digits: number): number {
    let number = 0;
    for (let index = at; index < at + digits; index++) {
      const digit = hexDigit(this.bytes[index]);
      if (digit === MALFORMED) return MALFORMED;
      number = number * 16 + digit;
    }
    this.end = at + digits;
    return number;
  }

  private backslashed(at: number): number {
    const letter = this.bytes[at];
    if (letter === 120) return this.escapedBytes(at + 1);
    this.end = at + 1;
    if (letter !== 117) return CONTROLS.get(letter) ?? MALFORMED;
    const unit = this.hex(at + 1, 4);
    if (unit < 0xd800 || unit > 0xdbff) return unit;
    const low = this.hex(this.afterSigns(this.end), 4);
    return low < 0xdc00 ? MALFORMED : 0x10000 + ((unit & 1023) << 10) + (low & 1023);
  }

  /** `C3%A9` or `c3\xa9`. */
  private escapedBytes(at: number): number {
    const lead = this.hex(at, 2);
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return MALFORMED;
    const length = Math.clz32(~lead << 24);
    let code = lead & (0xff >> (length + 1));
    for (let count = 1; count < length; count++) {
      const byte = this.hex(this.afterSigns(this.end), 2);
      if (byte === MALFORMED || !isContinuation(byte)) return MALFORMED;
      code = (code << 6) | (byte & 63);
    }
    return code;
  }

  /** Where the digits of a further escape start: after `%`, `%25`, `\x` or `\\u`. Past the end if there is none. */
  private afterSigns(from: number): number {
    const { bytes } = this;
    let at = from;
    while (bytes[at] === BACKSLASH) at++;
    if (at > from) return at + 1;
    if (bytes[at++] !== PERCENT) return bytes.length;
    while (bytes[at] === 50 && bytes[at + 1] === 53) at += 2;
    return at;
  }

  private entity(at: number): number {
    const match = ENTITY.exec(String.fromCharCode(...this.bytes.subarray(at, at + LONGEST_ENTITY)));
    if (!match) return MALFORMED;
    this.end = at + match[0].length;
    const code = match[1] ? ENTITIES[match[1].toLowerCase()] : Number(match[2].replace(/^x/i, "0x"));
    return code <= 0x10ffff ? code : MALFORMED;
  }

  private colour(from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < from + 20 && (isDigit(bytes[at]) || bytes[at] === 59)) at++;
    this.end = at + 1;
    return bytes[at] === 109 && (at > from || bytes[from - 2] === ESCAPE) ? NOTHING : MALFORMED;
  }
}
