import { LIMITS } from "../../base/limits";
import { join, type Passage } from "../../source/passage";
import { timeOf } from "./clock";
import type { Entry } from "./entry";
import { hasFields } from "./fields";
import { providerOfLogger, startsWrite } from "./head";
import { readJsonRecord } from "./json-entry";
import { type Draft, LineOrder } from "./line-order";
import { RULE, startsAfresh } from "./shapes";
import { gapBetween, startsNewPrint, stdioPiece } from "./stdio";

/** One write of a provider that reached the log as several entries. */
interface Write extends Draft {
  entry: Entry;
  /** `json`: an overlong structured record. `lines`: Go's `log`, a head on each line. `stdio`: a print. */
  route: "whole" | "json" | "lines" | "stdio";
  /** The pieces of each line. */
  lines: Passage[][];
  latest: Entry;
  chars: number;
}

/** The lines of one write are logged at once; after this long, a line is another write. */
const PATIENCE_MS = 10_000;
const NO_LINES: Passage[][] = [];

/** Undoes the routes by which one write of a provider becomes several entries. */
export class RouteReader {
  /** The latest write of each unit's logger or stream. */
  private readonly writes = new Map<string, Write>();
  private readonly order: LineOrder<Write>;

  constructor(emit: (entry: Entry) => void) {
    this.order = new LineOrder(
      (write) => {
        write.open = false;
      },
      (write) => emit(assemble(write)),
    );
  }

  add(entry: Entry): void {
    const piece = stdioPiece(entry);
    if (piece && entry.head) {
      const head = { ...entry.head, logger: piece.key };
      this.addPiece({ ...entry, head, text: piece.value, fields: [] }, "stdio");
    } else if (isRawProviderLine(entry)) {
      this.addPiece(entry, entry.text.text.startsWith('{"@') ? "json" : "lines");
    } else {
      this.start(entry, "whole");
    }
    this.order.release(entry.first);
  }

  finish(): void {
    this.order.release(Number.POSITIVE_INFINITY);
  }

  private start(entry: Entry, route: Write["route"]): Write {
    const { first, last } = entry;
    const open = route !== "whole";
    const write = { first, last, open, entry, route, lines: open ? [[entry.text]] : NO_LINES, latest: entry, chars: 0 };
    this.order.add(write);
    return write;
  }

  private addPiece(entry: Entry, route: Write["route"]): void {
    const key = entry.unit === "" ? (entry.head?.logger ?? "") : `${entry.unit}\n${entry.head?.logger}`;
    let write = this.writes.get(key);
    if (write?.open && continues(write, entry)) {
      extend(write, entry);
    } else {
      if (write) write.open = false;
      write = this.start(entry, route);
      this.writes.set(key, write);
    }
    if (write.route === "json" && isJsonComplete(write)) write.open = false;
  }
}

function isRawProviderLine({ head, structured, text, fields }: Entry): boolean {
  if (structured || !head || providerOfLogger(head.logger) === undefined) return false;
  if (fields !== undefined || text.text.startsWith('{"@')) return true;
  return !text.text.includes("\n") && !hasFields(text.text);
}

function continues({ route, latest, chars }: Write, next: Entry): boolean {
  const { text } = next.text;
  if (chars > LIMITS.recordChars || isLate(latest, next)) return false;
  return route === "stdio" ? !startsNewPrint(text) : !startsWrite(text);
}

function isLate(previous: Entry, next: Entry): boolean {
  if (previous.head === next.head) return false;
  const before = previous.head?.stamp ?? "";
  const after = next.head?.stamp ?? "";
  if (after.slice(0, 18) === before.slice(0, 18)) return false;
  const anyDay = "2000-01-01T00:00:00Z";
  return (timeOf(after, anyDay) ?? 0) - (timeOf(before, anyDay) ?? 0) > PATIENCE_MS;
}

function extend(write: Write, next: Entry): void {
  if (isSameLine(write, next.text.text)) write.lines[write.lines.length - 1].push(next.text);
  else write.lines.push([next.text]);
  write.last = next.last;
  write.entry.rejoined ||= next.rejoined;
  write.latest = next;
  write.chars += next.text.text.length;
}

function isSameLine({ route, latest }: Write, next: string): boolean {
  if (route === "stdio") return gapBetween(latest.text.text, next) === "";
  return route === "json" || (latest.overlong && next !== "" && !startsAfresh(next) && !RULE.test(next));
}

/** Keys are sorted, so a whole record has its `@timestamp`, which is never escaped, and then ends its object. */
function isJsonComplete({ lines: [pieces] }: Write): boolean {
  if (!pieces[pieces.length - 1].text.endsWith("}")) return false;
  try {
    JSON.parse(pieces.map(({ text }) => text).join(""));
    return true;
  } catch {
    return false;
  }
}

function assemble({ entry, route, lines, last }: Write): Entry {
  if (route === "whole") return entry;
  entry.last = last;
  entry.rejoined ||= lines.some((pieces) => pieces.length > 1) || (route === "stdio" && lines.length > 1);
  entry.text = join(
    lines.map((pieces) => join(pieces, "")),
    "\n",
  );
  entry.fields ??= [];
  const inner = route === "json" ? readJsonRecord(entry.text) : undefined;
  if (inner && entry.head) {
    entry.head = { ...entry.head, level: inner.head?.level ?? entry.head.level };
    entry.text = inner.text;
    entry.fields = inner.fields;
  }
  return entry;
}
