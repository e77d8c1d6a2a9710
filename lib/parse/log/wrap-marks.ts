import type { Source } from "../../source/source";
import { traitsOf } from "./traits";
import { cutMark, looksOverlong, looksWrapped, OVERLONG, WHOLE_MARK } from "./wraps";

/** Gives a function that marks, in a rewritten block, the lines whose new length would mislead the reader. */
export function wrapMarker(source: Source): (original: string, rewritten: string) => string {
  const traits = traitsOf(source);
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

  return (original, rewritten) => {
    if (!traits.wrapped && !hasOverlongLine(original) && !hasOverlongLine(rewritten)) return rewritten;
    const before = original.split("\n");
    return rewritten
      .split("\n")
      .map((after, index) => markLine(before[index], after))
      .join("\n");
  };
}

function hasOverlongLine(text: string): boolean {
  for (let start = 0; start + OVERLONG <= text.length; ) {
    const end = text.lastIndexOf("\n", start + OVERLONG - 1);
    if (end < start) return true;
    start = end + 1;
  }
  return false;
}
