import type { Source } from "../../source/source";
import { type Traits, traitsOf } from "./traits";

// A cut line is known by its length, which redaction changes. These marks at a line's end then say what it was.
export const CUT_MARK = "↩";
export const WHOLE_MARK = "¶";

/** A provider's line is cut at 65,536 bytes. This leaves room for wide characters and for edits by hand. */
const OVERLONG = 60_000;
const RAW_PROVIDER_LINE = /^.{0,200}\b(?:provider|plugin)\.terraform-provider-[\w.+-]+: /;

/** Whether the console wrapped the line, as far as the line alone tells. */
export function looksWrapped(line: string, { wrapped, width }: Traits): boolean {
  return wrapped && (line.length === width || (line.endsWith(" ") && line.trim() !== ""));
}

/** Whether the plugin host cut the line. */
export function looksOverlong(line: string): boolean {
  return line.length >= OVERLONG && RAW_PROVIDER_LINE.test(line) && !line.slice(-50).includes(" timestamp=");
}

/** Gives a function that marks, in a rewritten block, the lines whose new length would mislead the reader. */
export function wrapMarker(source: Source): (original: string, rewritten: string) => string {
  const traits = traitsOf(source);
  const isCut = (line: string): boolean => looksWrapped(line, traits) || looksOverlong(line);

  function markLine(before: string, after: string): string {
    if (before === after || /[↩¶]\r*$/.test(after)) return after;
    const text = after.replace(/\r+$/, "");
    const wasCut = isCut(before.replace(/\r+$/, ""));
    const stillTells = wasCut ? looksOverlong(text) : !isCut(text);
    // A whole line that has outgrown the console would hide the console's width.
    const outgrown = traits.width > 0 && !wasCut && before.length <= traits.width && text.length > traits.width;
    if (stillTells && !outgrown) return after;
    return text + (wasCut ? CUT_MARK : WHOLE_MARK) + after.slice(text.length);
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
