import { Problem } from "../base/errors";

// The byte-order mark names the encoding, and without one it is UTF-8. Nothing is guessed or repaired. Text in a second
// encoding is refused: the policy would not see a secret in it, yet anyone could convert the export back.

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Decoding is five to ten times faster in pieces of this size than in megabytes. */
const DECODE_BYTES = 64 * 1024;

export function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Throws a `Problem` if a part of the file is in another encoding. */
export function* utf16ToUtf8(name: string, chunks: Iterable<Uint8Array>, encoding: Encoding): Generator<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  let overlap = "";
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += DECODE_BYTES) {
      const text = decoder.decode(chunk.subarray(at, at + DECODE_BYTES), { stream: true });
      if (holdsMisreadAscii(overlap + text)) throw mixedEncodings(`${name} starts as UTF-16, but holds other text too`);
      overlap = text.slice(-64);
      yield encoder.encode(text);
    }
  }
  if (decoder.decode() !== "") throw mixedEncodings(`${name} is UTF-16, but was cut short or has other text appended`);
}

const ASCII_BYTE = /[\0\t\n\r\x1b -~]/;
/** Both bytes of a kana are ASCII too, so kana prove nothing. */
const KANA = /[\u3040-\u30ff]/g;
/** One ideograph in four has two ASCII bytes, so real text has no long run of different ones. */
const MISREAD_RUN = 10;
/** A line feed of one byte, read as the upper half of a character. */
const MISREAD_LINE_END = /[\u2000-\u7e7e]{2}[\u0a0d-\u0a7e]/;

/** ASCII that is read as UTF-16, and UTF-16 that is read one byte off, come out as a run of ideographs. */
function holdsMisreadAscii(text: string): boolean {
  return (text.match(/[\u0900-\u7e7e]{3,}/g) ?? []).some((run) =>
    Array.from(run, (character) => (isAsciiPair(character.charCodeAt(0)) ? character : " "))
      .join("")
      .split(" ")
      .some((pairs) => new Set(pairs.replace(KANA, "")).size >= MISREAD_RUN || MISREAD_LINE_END.test(pairs)),
  );
}

function isAsciiPair(code: number): boolean {
  return ASCII_BYTE.test(String.fromCharCode(code >> 8)) && ASCII_BYTE.test(String.fromCharCode(code & 255));
}

const SPACED_BY_NULS = /(?:[ -~]\0{1,3}){6}/;

/**
 * Throws a `Problem` if one of these lines, which were read as UTF-8, is UTF-16. Its line end must be UTF-16 too, since
 * a picture that a provider has logged may hold a few such words.
 */
export function refuseUtf16Lines(name: string, lines: readonly string[], firstLine: number): void {
  const index = lines.findIndex(
    (line, at) => SPACED_BY_NULS.test(line) && (line.endsWith("\0") || (lines[at + 1] ?? "\0").startsWith("\0")),
  );
  if (index < 0) return;
  if (firstLine + index > 1) throw mixedEncodings(`${name} starts as UTF-8, but line ${firstLine + index} is UTF-16`);
  const order = lines[0].startsWith("\0") ? "BE" : "LE";
  throw new Problem(
    "encoding",
    `${name} is UTF-16 without a byte-order mark. Convert it first: iconv -f UTF-16${order} -t UTF-8 FILE > run.log`,
  );
}

function mixedEncodings(cause: string): Problem {
  return new Problem(
    "encoding",
    String.raw`${cause}. That happens when Windows PowerShell and another program write to one file. Capture each run in a file of its own, or convert this one: LC_ALL=C tr -d '\000\376\377' < FILE > run.log`,
  );
}

/** What the user is told of a file in which bytes were replaced. */
export function replacedBytesNotice(name: string, firstLine: number): string {
  return `${name} has bytes that are not UTF-8, first on line ${firstLine}. They are read as “\ufffd”. If they are text, convert the file to UTF-8 to keep them.`;
}
