import { blockCount, blockOfLine, type LineRange, type Source } from "../../source/source";
import { readFullHead } from "./head";

// Blocks end at any line, so a large record always lies across some. Here their text is cut again at the heads of
// records, so that the short cut in `plain.ts` gets each record in one piece.

/** Whole lines, which go on from the stretch before. */
export interface Stretch {
  text: string;
  /** The line after it starts with a record's head. */
  beforeHead: boolean;
}

/** Text with no head for so long is handed on as it is. */
const MOST_HELD_CHARS = 2 ** 21;

export function* stretchesOf(source: Source, lines: LineRange): Generator<Stretch> {
  let held = "";
  for (const text of textsOf(source, lines)) {
    const first = firstHeadIn(text);
    if (first >= 0) {
      const last = lastHeadIn(text);
      // Two stretches, since one wide character in what is held would make all of the block's text wide.
      yield { text: held + text.slice(0, first), beforeHead: true };
      yield { text: text.slice(first, last), beforeHead: true };
      held = text.slice(last);
    } else if (held !== "" && held.length < MOST_HELD_CHARS) {
      held += text;
    } else {
      yield { text: held + text, beforeHead: false };
      held = "";
    }
  }
  yield { text: held, beforeHead: false };
}

function* textsOf(source: Source, [first, last]: LineRange): Generator<string> {
  for (let block = blockOfLine(source, first); block < blockCount(source); block++) {
    const line = source.firstLines[block];
    if (line > last) break;
    const text = source.text(block);
    const to = last + 1 < source.firstLines[block + 1] ? afterLines(text, last + 1 - line) : text.length;
    yield text.slice(afterLines(text, first - line), to);
  }
}

function afterLines(text: string, count: number): number {
  let offset = 0;
  for (let line = 0; line < count && offset < text.length; line++) {
    offset = text.indexOf("\n", offset) + 1 || text.length;
  }
  return offset;
}

const STAMPED_LINE = /\n\d{4}[-/]/g;

function firstHeadIn(text: string): number {
  if (readFullHead(text, 0)) return 0;
  STAMPED_LINE.lastIndex = 0;
  for (let match = STAMPED_LINE.exec(text); match; match = STAMPED_LINE.exec(text)) {
    if (readFullHead(text, match.index + 1)) return match.index + 1;
  }
  return -1;
}

/** The text must have one. */
function lastHeadIn(text: string): number {
  let at = text.lastIndexOf("\n2");
  while (at > 0 && !readFullHead(text, at + 1)) at = text.lastIndexOf("\n2", at - 1);
  return readFullHead(text, at + 1) ? at + 1 : 0;
}
