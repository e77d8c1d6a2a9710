import { blockCount, blockOfLine, type LineRange, type Source } from "../source/source";
import { mayHaveColours } from "./colours";
import { EntryReader } from "./entries";
import { EntryRecord } from "./entry-record";
import type { Line } from "./line";
import type { LogRecord } from "./record";
import { Rejoiner } from "./rejoin";
import { RouteReader } from "./routes";
import { traitsOf } from "./traits";
import { type UnwrapHints, unwrap } from "./wrappers";

const CARRIAGE_RETURN = 13;

/** The records that these lines make up, in order of their first lines. It reads no further than it is asked to. */
export function* readRecords(source: Source, [first, last]: LineRange = [1, source.lineCount]): Generator<LogRecord> {
  const traits = traitsOf(source);
  const hints: UnwrapHints = { colours: false, tabs: false };
  let ready: LogRecord[] = [];

  // Lines are rejoined, unwrapped, grouped into entries, and those into the writes that they were.
  const routes = new RouteReader((entry) => ready.push(new EntryRecord(entry, traits.anchor)));
  const entries = new EntryReader((entry) => routes.add(entry));
  const addUnwrapped = (line: Line): void => entries.add(line);
  const lines = new Rejoiner(traits, (line) => unwrap(line, hints, addUnwrapped));

  for (let block = blockOfLine(source, first); block < blockCount(source); block++) {
    if (source.firstLines[block] > last) break;
    const text = source.text(block);
    // A line that the rejoiner still holds is of an earlier block.
    hints.colours = lines.holdsLines || mayHaveColours(text);
    hints.tabs = lines.holdsLines || text.includes("\t");
    addLines(lines, text, source.firstLines[block], first, last);
    yield* ready;
    ready = [];
  }
  lines.finish();
  entries.finish();
  routes.finish();
  yield* ready;
}

function addLines(lines: Rejoiner, text: string, startLine: number, first: number, last: number): void {
  for (let start = 0, number = startLine; start < text.length && number <= last; number++) {
    const lineFeed = text.indexOf("\n", start);
    const next = lineFeed < 0 ? text.length : lineFeed;
    let end = next;
    while (end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
    if (number >= first) lines.add(text.slice(start, end), number);
    start = next + 1;
  }
}
