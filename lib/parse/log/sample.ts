import { readLines, type Source } from "../../source/source";
import { withoutColoursText } from "../../text/colours";
import { findAnchor } from "./wrappers/anchors";

// The sample is chosen by line numbers, which neither redaction nor the size of blocks changes.

/** Successive lines of an input. */
export interface Excerpt {
  first: number;
  lines: string[];
}

export interface Sample {
  excerpts: Excerpt[];
  isWhole: boolean;
}

const WHOLE_LINES = 2000;
const OPENING_LINES = 600;
const EXCERPTS = 5;
const EXCERPT_LINES = 100;
const ENOUGH_ANCHORS = 5;
/** How far into a job's console Terraform's part is looked for, if the excerpts have all missed it. */
const SEARCH_CHARS = 16 * 2 ** 20;

export function sampleOf(source: Source): Sample {
  const { lineCount } = source;
  const excerpt = (first: number, count: number): Excerpt => ({
    first,
    lines: [...readLines(source, [first, Math.min(first + count - 1, lineCount)])],
  });
  if (lineCount <= WHOLE_LINES) return { excerpts: [excerpt(1, lineCount)], isWhole: true };

  const step = (lineCount - EXCERPT_LINES - OPENING_LINES) / EXCERPTS;
  const excerpts = [excerpt(1, OPENING_LINES)];
  for (let index = 1; index <= EXCERPTS; index++) {
    excerpts.push(excerpt(OPENING_LINES + Math.round(index * step) + 1, EXCERPT_LINES));
  }
  let anchors = 0;
  if (excerpts.some(({ lines }) => lines.some((line) => isAnchored(line) && ++anchors === ENOUGH_ANCHORS))) {
    return { excerpts, isWhole: false };
  }
  const found = firstAnchoredLine(source);
  return { excerpts: found ? [excerpts[0], excerpt(found, OPENING_LINES)] : excerpts, isWhole: false };
}

function isAnchored(line: string): boolean {
  return (findAnchor(withoutColoursText(line.slice(0, 2000)))?.kind ?? "weak") !== "weak";
}

function firstAnchoredLine(source: Source): number | undefined {
  let [number, chars] = [OPENING_LINES, 0];
  for (const line of readLines(source, [number + 1, source.lineCount])) {
    number++;
    chars += line.length + 1;
    if (isAnchored(line)) return number;
    if (chars > SEARCH_CHARS) break;
  }
  return undefined;
}
