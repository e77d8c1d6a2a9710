import { readLines, type Source } from "../../source/source";
import { startsAfresh } from "./shapes";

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
  const width = wrapWidth(lines, named);
  const stamp = lines.find((line) => ZONED_STAMP.test(line))?.match(ZONED_STAMP)?.[1];
  return { wrapped: named || width > 0, width, anchor: structuredClone(stamp) };
}

/**
 * No record's first line, and no line that was wrapped at a space, is wider than the console. Lines that were
 * wrapped in mid-word are exactly as wide.
 */
function wrapWidth(lines: readonly string[], named: boolean): number {
  // A marked line has another length than it had, and PowerShell lays out its own indented lines otherwise.
  const bounded = lines.filter((line) =>
    line.endsWith(" ") ? !line.startsWith("    + ") : STAMPED.test(line) && !/[↩¶]$/.test(line),
  );
  const least = Math.max(NARROWEST, ...bounded.map((line) => line.trimEnd().length));
  if (least > WIDEST) return 0;

  // One line that is logged again and again has one length too, so count different endings.
  const endings = new Map<number, Set<string>>();
  for (const [index, line] of lines.entries()) {
    if (line.length < least || line.length > least + 40 || /[ ↩¶]$/.test(line)) continue;
    if (!lines[index + 1] || startsAfresh(lines[index + 1])) continue;
    endings.set(line.length, (endings.get(line.length) ?? new Set<string>()).add(line.slice(-20)));
  }
  const wrappedAtSpace = lines.filter(
    (line, index) => line.endsWith(" ") && STAMPED.test(line) && !startsAfresh(lines[index + 1] ?? "  "),
  ).length;
  const [width, seen] = [...endings].sort(([, a], [, b]) => b.size - a.size)[0] ?? [least, new Set()];
  if (!named) return seen.size >= 5 && wrappedAtSpace >= 5 ? width : 0;
  return seen.size >= 3 || wrappedAtSpace < 5 ? width : least;
}
