import type { LineRange, Source } from "../../source/source";
import { mayHaveColours } from "../../text/colours";
import { EntryReader } from "./entries";
import { EntryRecord } from "./entry-record";
import type { Line } from "./line";
import { PlainReader } from "./plain";
import type { LogRecord } from "./record";
import { Rejoiner } from "./rejoin";
import { RouteReader } from "./routes";
import { SpreadJson } from "./spread-json";
import { type Stretch, stretchesOf } from "./stretches";
import { type Traits, traitsOf } from "./traits";
import { undecorated } from "./wrappers/infer";
import { unwrapKnown } from "./wrappers/known";
import { type LineStage, stackLayers } from "./wrappers/layer";
import { mayHaveTypography } from "./wrappers/typography";

const CARRIAGE_RETURN = 13;

/** The records that these lines make up, in order of their first lines. It reads little further than it is asked to. */
export function* readRecords(source: Source, lines: LineRange = [1, source.lineCount]): Generator<LogRecord> {
  const reader = new RecordReader(traitsOf(source), Math.max(lines[0], 1));
  for (const stretch of stretchesOf(source, lines)) yield* reader.read(stretch);
  yield* reader.finish();
}

/** Lines are rejoined, unwrapped, grouped into entries, and those into the writes that they were. */
export class RecordReader {
  private readonly ready: LogRecord[] = [];
  /** False when the stretch at hand is known to hold none. */
  private readonly mayHave = { decoration: false, tabs: false };
  private readonly routes: RouteReader;
  private readonly entries = new EntryReader((entry) => this.routes.add(entry));
  private readonly spread = new SpreadJson((line) => this.entries.add(line));
  private readonly lines: Rejoiner;
  private readonly layers: LineStage;
  private readonly isWrapped: boolean;

  constructor(
    private readonly traits: Traits,
    private nextLine: number,
  ) {
    const addUnwrapped = (line: Line): void => this.spread.add(line);
    this.routes = new RouteReader((entry) => this.ready.push(new EntryRecord(entry, traits.anchor)));
    this.layers = stackLayers(traits.layers, (line) => {
      const { decoration, tabs } = this.mayHave;
      unwrapKnown(decoration ? undecorated(line, traits.typography) : line, tabs, addUnwrapped);
    });
    this.lines = new Rejoiner(traits, (line) => this.layers.add(line));
    this.isWrapped = traits.wrapped || traits.layers.length > 0;
  }

  /** Gives the records that are complete. */
  read(stretch: Stretch): LogRecord[] {
    const { text } = stretch;
    const { lines, mayHave } = this;
    // A line that the rejoiner still holds is of an earlier stretch.
    const isUnknown = lines.holdsLines || this.isWrapped;
    mayHave.decoration = isUnknown || mayHaveColours(text) || mayHaveTypography(text);
    mayHave.tabs = isUnknown || text.includes("\t");
    const plain = this.isWrapped ? undefined : new PlainReader(stretch, mayHave.decoration, this.traits.typography);

    for (let start = 0; start < text.length; ) {
      const entry = lines.holdsLines ? undefined : plain?.entryAt(start, this.nextLine);
      if (plain && entry?.head) {
        this.spread.finish();
        this.entries.skip(entry.head);
        this.nextLine = entry.last + 1;
        start = plain.next;
        this.routes.add(entry);
        continue;
      }
      const lineFeed = text.indexOf("\n", start);
      const next = lineFeed < 0 ? text.length : lineFeed;
      let end = next;
      while (end > start && text.charCodeAt(end - 1) === CARRIAGE_RETURN) end--;
      lines.add(text.slice(start, end), this.nextLine++);
      start = next + 1;
    }
    return this.ready.splice(0);
  }

  finish(): LogRecord[] {
    this.lines.finish();
    this.layers.finish();
    this.spread.finish();
    this.entries.finish();
    this.routes.finish();
    return this.ready;
  }
}
