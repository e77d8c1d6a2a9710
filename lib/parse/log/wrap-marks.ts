import type { Source } from "../../source/source";
import { decode, encode, NEWLINE } from "../../text/bytes";
import { traitsOf } from "./traits";
import { cutMark, endsRecord, looksOverlong, looksWrapped, OVERLONG, WHOLE_MARK } from "./wraps";

/** Marks, in a rewritten block, the lines whose new length would mislead the reader. */
export function withWrapMarks(source: Source, original: Uint8Array, rewritten: Uint8Array): Uint8Array {
  const traits = traitsOf(source);
  if (!traits.wrapped && !mayHaveOverlongLine(original) && !mayHaveOverlongLine(rewritten)) return rewritten;
  const isCut = (line: string): boolean => looksWrapped(line, traits) || looksOverlong(line);

  function markLine(before: string, after: string): string {
    if (/[↩¶]\r*$/.test(after)) return after;
    const [original, text] = [before, after].map((line) => line.replace(/\r+$/, ""));
    const wasCut = isCut(original);
    // A terminal's width shows only in its cut lines, of which redaction may leave too few alone.
    if (before === after && (!wasCut || !traits.wrapped || traits.atSpaces)) return after;
    const stillTells = wasCut ? looksOverlong(text) : !isCut(text);
    // A whole line that has outgrown the console would hide the console's width.
    const outgrown = traits.width > 0 && !wasCut && before.length <= traits.width && text.length > traits.width;
    if (stillTells && !outgrown) return after;
    return text + (wasCut ? cutMark(original, traits) : WHOLE_MARK) + after.slice(text.length);
  }

  const before = decode(original).split("\n");
  const after = decode(rewritten).split("\n");
  return encode(after.map((line, index) => markLine(before[index], line)).join("\n"));
}

function mayHaveOverlongLine(bytes: Uint8Array): boolean {
  for (let start = 0; start + OVERLONG <= bytes.length; ) {
    let end = bytes.lastIndexOf(NEWLINE, start + OVERLONG - 1);
    if (end < start) {
      end = bytes.indexOf(NEWLINE, start + OVERLONG);
      if (end < 0 || !endsRecord(decode(bytes, end - 100, end))) return true;
    }
    start = end + 1;
  }
  return false;
}
