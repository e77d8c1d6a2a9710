import { join, linePassage, type Passage, stretchPassage } from "../../source/passage";
import { mayHaveColours } from "../../text/colours";
import type { Entry } from "./entry";
import { hasFields, timestampSuffixAt } from "./fields";
import { type Head, providerOfLogger, readFullHead, startsWrite } from "./head";
import { withoutCarriageReturns } from "./line";
import type { Stretch } from "./stretches";
import { hasTypography, type Typography } from "./wrappers/typography";
import { CUT_MARK, WHOLE_MARK } from "./wraps";

// A short cut for the bulk of a large log: entries that nothing wraps, cuts or interrupts are taken from the
// text in one piece, at a fraction of the cost of going line by line. Whatever is in any doubt is left to the long way,
// which gives the same records.

/** Well below the length at which a line may have been cut. */
const LONGEST_LINE = 50_000;
const NEXT_HEAD = /\d{4}[-/]\d\d[-/]\d\d[T ]|\[[A-Za-z]|\{"@|(?:Error|Warning): /y;

export class PlainReader {
  /** Where the entry that was last given ends. */
  next = 0;
  /** The head there. */
  private nextHead: Head | undefined;
  private readonly needsCare: boolean;
  private readonly text: string;
  private readonly beforeHead: boolean;

  constructor(
    { text, beforeHead }: Stretch,
    isDecorated: boolean,
    private readonly typography: Typography,
  ) {
    this.text = text;
    this.beforeHead = beforeHead;
    this.needsCare = isDecorated || hasMarks(text);
  }

  entryAt(start: number, line: number): Entry | undefined {
    const head = start === this.next && this.nextHead ? this.nextHead : readFullHead(this.text, start);
    if (!head) return undefined;
    const own = this.lineBeforeHead(start, head);
    if (own === undefined) return head.logger === "" ? undefined : this.structuredEntry(head, start, line);

    const structured = head.logger !== "" && timestampSuffixAt(own) >= 0;
    const entry = entryOf(head, linePassage(own, line, head.length), line, line, structured);
    const mayGoOn = !structured && this.nextHead?.logger === head.logger && providerOfLogger(head.logger) !== undefined;
    if (mayGoOn && !own.startsWith('{"@') && !hasFields(own)) this.addRestOfWrite(entry, head.logger);
    return entry;
  }

  /** The text of an ordinary line that another head follows, which it then steps to. */
  private lineBeforeHead(start: number, head: Head): string | undefined {
    const { text } = this;
    const end = text.indexOf("\n", start);
    if (end < 0 || end - start > LONGEST_LINE || text[end - 1] === "\r") return undefined;
    const own = text.slice(start + head.length, end);
    return !this.isOdd(own) && this.stepToHead(end + 1) ? own : undefined;
  }

  /** A provider's record whose timestamp closes it, with at most empty lines before the next head. */
  private structuredEntry(head: Head, start: number, line: number): Entry | undefined {
    const { text } = this;
    let last = line;
    let end = text.indexOf("\n", start);
    for (; end >= 0 && !mayStartRecord(text, end + 1); last++) end = text.indexOf("\n", end + 1);
    if (end < 0) return undefined;
    const headAt = end + 1;
    for (; text[end - 1] === "\n"; last--) end--;
    const passage = withoutCarriageReturns(stretchPassage(text.slice(start + head.length, end), line, head.length));
    if (timestampSuffixAt(passage.text) < 0 || this.isOdd(passage.text) || !this.stepToHead(headAt)) return undefined;
    if (end + 1 < headAt) [this.next, this.nextHead] = [end + 1, undefined];
    return entryOf(head, passage, line, last, true);
  }

  /** Adds the later lines of a write by Go's `log`, each of which has a head of its own. */
  private addRestOfWrite(entry: Entry, logger: string): void {
    const lines = [entry.text];
    for (let head = this.nextHead; head?.logger === logger; head = this.nextHead) {
      const start = this.next;
      const own = this.lineBeforeHead(start, head);
      if (own === undefined || startsWrite(own) || hasFields(own)) {
        this.next = start;
        this.nextHead = head;
        break;
      }
      lines.push(linePassage(own, ++entry.last, head.length));
    }
    entry.text = join(lines, "\n");
    entry.fields = [];
  }

  private stepToHead(start: number): boolean {
    const head = readFullHead(this.text, start);
    if (!head && !(this.beforeHead && start === this.text.length)) return false;
    this.next = start;
    this.nextHead = head;
    return true;
  }

  private isOdd(own: string): boolean {
    return this.needsCare && (mayHaveColours(own) || hasTypography(own, this.typography) || hasMarks(own));
  }
}

function hasMarks(text: string): boolean {
  return text.includes(CUT_MARK) || text.includes(WHOLE_MARK);
}

function mayStartRecord(text: string, at: number): boolean {
  if (at === text.length) return true;
  if (text.charCodeAt(at) === 32) return false;
  NEXT_HEAD.lastIndex = at;
  return NEXT_HEAD.test(text);
}

function entryOf(head: Head, text: Passage, first: number, last: number, structured: boolean): Entry {
  return {
    kind: "log",
    first,
    last,
    unit: "",
    head,
    text,
    fields: undefined,
    structured,
    overlong: false,
    rejoined: false,
  };
}
