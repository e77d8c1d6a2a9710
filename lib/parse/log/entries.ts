import { LIMITS } from "../../base/limits";
import { join, slice } from "../../source/passage";
import { continuationLength, startsOrphanedFields } from "./continuation";
import type { Entry } from "./entry";
import { timestampSuffixAt } from "./fields";
import type { Head } from "./head";
import { readJsonEntry } from "./json-entry";
import type { Line } from "./line";
import { type Draft, LineOrder } from "./line-order";
import { type Field, WRAPPER_LOGGER } from "./record";
import { OWN_REMARK } from "./shapes";
import { TornLines } from "./torn";

interface Group extends Draft {
  lines: Line[];
  chars: number;
  structured: boolean;
  /** Already read, from JSON. */
  entry: Entry | undefined;
}

/** Console text is handed on at the first empty line after this much, and at once after four times as much. */
const CONSOLE_CHARS = 256 * 1024;

const NO_HEAD: Head = { stamp: "", level: undefined, logger: "", length: 0 };
const WRAPPER_HEAD: Head = { ...NO_HEAD, logger: WRAPPER_LOGGER };

/** Groups lines into entries, for each unit apart. */
export class EntryReader {
  /** The latest group of each unit. Most logs have one unit, so the very latest is kept out of the map. */
  private readonly groups = new Map<string, Group>();
  private readonly order: LineOrder<Group>;
  private latest: Group | undefined;
  private latestKey = "";
  private readonly torn = new TornLines();

  constructor(emit: (entry: Entry) => void) {
    this.order = new LineOrder(
      (group) => this.close(group),
      (group) => emit(group.entry ?? toEntry(group)),
    );
  }

  add(line: Line): void {
    if (!line.head && line.passage.text.startsWith(OWN_REMARK)) {
      this.order.release(Number.POSITIVE_INFINITY);
      this.start(line, undefined).open = false;
      return;
    }
    if (line.extra) this.start(line, wrapperEntry(line, line.extra));
    // What a wrapper marks as standard output cannot interrupt a record, so it is grouped apart.
    const key = line.stdout ? `${line.unit}\n` : line.unit;
    const current = key === this.latestKey ? this.latest : this.groups.get(key);
    line.head = this.torn.headOf(line) ?? (isOrphan(line, current) ? NO_HEAD : undefined);
    const entry = line.head || (current?.lines[0].head && !isJsonLog(line)) ? undefined : readJsonEntry(line);
    if (current?.open && !line.head && !entry && !isFull(current, line)) {
      this.extend(current, line);
    } else {
      if (current?.open) this.close(current);
      if (key !== this.latestKey && this.latest) this.groups.set(this.latestKey, this.latest);
      if (line.head && this.groups.size > 0) this.closeStandardOutput(line.unit);
      this.latestKey = key;
      this.latest = this.start(line, entry);
    }
    this.order.release(line.last);
  }

  /** Hands on all that is open, because an entry with this head has been read some other way. */
  skip(head: Head): void {
    this.finish();
    this.torn.skip(head);
  }

  finish(): void {
    this.order.release(Number.POSITIVE_INFINITY);
  }

  private start(line: Line, entry: Entry | undefined): Group {
    const structured = line.head !== undefined && timestampSuffixAt(line.passage.text) >= 0;
    const { first, last } = line;
    const group = { first, last, open: !structured && !entry, lines: [line], chars: 0, structured, entry };
    this.order.add(group);
    return group;
  }

  private extend(group: Group, line: Line): void {
    group.lines.push(line);
    group.last = line.last;
    group.chars += line.passage.text.length + 1;
    if (group.lines[0].head && timestampSuffixAt(line.passage.text) >= 0) {
      group.structured = true;
      group.open = false;
    }
  }

  private closeStandardOutput(unit: string): void {
    const group = this.groups.get(`${unit}\n`);
    if (group) group.open = false;
  }

  /** Gives the lines that are not the record's own back to the console. */
  private close(group: Group): void {
    group.open = false;
    const { lines } = group;
    const { head, passage } = lines[0];
    if (!head || lines.length === 1) return;
    const rest = lines.splice(1 + continuationLength(passage.text.slice(head.length), lines.slice(1)));
    if (rest.length === 0) return;
    group.last = lines[lines.length - 1].last;
    const { first } = rest[0];
    const { last } = rest[rest.length - 1];
    this.order.add({ first, last, open: false, lines: rest, chars: 0, structured: false, entry: undefined });
  }
}

/**
 * What else a wrapper said about a line is a record of its own, so that it meets the policy. It may stand in the middle of
 * another record, so it is not of the kind "log", at which work is shared out.
 */
function wrapperEntry({ passage, first, last, unit, rejoined }: Line, fields: Field[]): Entry {
  const text = slice(passage, 0, 0);
  return {
    kind: "console",
    first,
    last,
    unit,
    head: WRAPPER_HEAD,
    text,
    fields,
    structured: true,
    overlong: false,
    rejoined,
  };
}

function isOrphan({ passage: { text } }: Line, current: Group | undefined): boolean {
  if (!text.endsWith("=")) return false;
  const opening = current?.open && current.lines[0].head ? current.lines[0] : undefined;
  return !opening?.head?.logger && startsOrphanedFields(text, opening?.passage.text);
}

function isJsonLog({ passage }: Line): boolean {
  return passage.text.startsWith('{"@');
}

function isFull({ lines, chars }: Group, next: Line): boolean {
  // A JSON document, such as a plan, is only of use whole.
  if (lines[0].head || lines[0].passage.text === "{") return chars > LIMITS.recordChars;
  return chars > (next.passage.text === "" ? CONSOLE_CHARS : 4 * CONSOLE_CHARS);
}

function toEntry({ lines, first, last, structured }: Group): Entry {
  const { head, passage, unit, overlong } = lines[0];
  const opening = head ? slice(passage, head.length) : passage;
  const text =
    lines.length === 1
      ? opening
      : join(
          lines.map((line, index) => (index ? line.passage : opening)),
          "\n",
        );
  const rejoined = lines.some((line) => line.rejoined);
  const kind = head ? "log" : "console";
  return { kind, first, last, unit, head, text, fields: undefined, structured, overlong, rejoined };
}
