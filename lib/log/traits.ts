import { readLines, type Source } from "../source/source";

/** What holds for a whole input. It is read off its first lines, so that any part of it can be read alone. */
export interface Traits {
  /** Windows PowerShell has wrapped the lines to the console's width. */
  wrapped: boolean;
  /** The length of a line that was wrapped in mid-word; 0 if none shows. */
  width: number;
  /** The first stamp that has a zone. It gives the others their zone, and a bare time of day its date. */
  anchor: string | undefined;
}

const SAMPLE_LINES = 600;
const NARROWEST = 60;
const WIDEST = 400;
const ZONED_STAMP = /(?:^|\s|timestamp="?)(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(?:Z|[+-]\d\d:?\d\d))/;
const STAMPED = /^\d{4}[-/]\d\d[-/]\d\d/;

const known = new WeakMap<Source, Traits>();

export function traitsOf(source: Source): Traits {
  let traits = known.get(source);
  if (!traits) {
    traits = readTraits([...readLines(source, [1, SAMPLE_LINES])]);
    known.set(source, traits);
  }
  return traits;
}

function readTraits(lines: readonly string[]): Traits {
  const named = lines.some((line) => line.includes("NativeCommandError"));
  const width = wrapWidth(lines, named ? 1 : 8);
  const stamp = lines.find((line) => ZONED_STAMP.test(line))?.match(ZONED_STAMP)?.[1];
  return { wrapped: named || width > 0, width, anchor: structuredClone(stamp) };
}

/** The greatest length of a record's first line, if enough of that length are followed by a line with no head. */
function wrapWidth(lines: readonly string[], enough: number): number {
  // A line that ends in a space or a mark may have grown in redaction.
  const measured = (line: string): boolean => STAMPED.test(line) && !/[ ↩¶]$/.test(line);
  const width = lines.reduce((longest, line) => (measured(line) ? Math.max(longest, line.length) : longest), 0);
  if (width < NARROWEST || width > WIDEST) return 0;
  const cut = lines.filter(
    (line, index) =>
      line.length === width && measured(line) && /^[^\s\d-]|^\d(?!\d{3}[-/])/.test(lines[index + 1] ?? ""),
  );
  // One line that is logged again and again has one length too.
  return new Set(cut.map((line) => line.slice(-20))).size >= enough ? width : 0;
}
