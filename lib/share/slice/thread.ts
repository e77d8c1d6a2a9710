// The lines that follow a subject through a run: its progress, and what core and its provider logged about it.

import { countUpTo } from "../../base/lists";
import type { Steps } from "../../base/steps";
import { fieldText, isWrapperNote, type LogRecord } from "../../parse/log/record";
import { readRecords } from "../../parse/log/records";
import { ADDRESS } from "../../parse/plan/address";
import { type Passage, splitLines } from "../../source/passage";
import type { LineRange, Place, RedactedSource } from "../../source/source";
import type { Subject } from "./subject";

const ADDRESSES = new RegExp(ADDRESS, "gu");
/** A line names its resource near the start. */
const HEAD_CHARS = 400;
/** Between two lines of a message there may be empty ones, and the head of its next piece. */
const OWN_LINES_BETWEEN = 6;

type LinesTest = (lines: LineRange) => boolean;

export interface Interest {
  subject: Subject;
  /** The calls from core to a provider in which the subject's requests were made. */
  rpcIds: ReadonlySet<string>;
  /** What is in the slice already, in order. A record or a wrapped line of which it holds a part is kept whole. */
  kept: readonly Place[];
}

export function* findThread(source: RedactedSource, { input, lines }: Place, interest: Interest): Steps<void, Place[]> {
  const places: Place[] = [];
  const isBegun = overlapTest(interest.kept.filter((place) => place.input === input));
  let records = 0;
  for (const record of readRecords(source, lines)) {
    if (isWrapperNote(record)) continue;
    const kept =
      record.kind === "console"
        ? printedLines(record, interest.subject, isBegun)
        : recordLines(record, belongs(record, interest), isBegun);
    for (const lines of kept) places.push({ input, lines });
    if (++records % 2000 === 0) yield;
  }
  return places;
}

function overlapTest(ordered: readonly Place[]): LinesTest {
  let furthest = 0;
  const reaches = ordered.map(({ lines }) => {
    furthest = Math.max(furthest, lines[1]);
    return furthest;
  });
  return ([first, last]) => (reaches[countUpTo(ordered, last, ({ lines }) => lines[0]) - 1] ?? 0) >= first;
}

function recordLines(record: LogRecord, isWanted: boolean, isBegun: LinesTest): LineRange[] {
  const span: LineRange = [record.first, record.last];
  if (record.first === record.last) return isWanted ? [span] : [];
  if (isWanted) return stretchesOf(record);
  return isBegun(span) ? stretchesOf(record).filter(isBegun) : [];
}

/** A provider's plain lines make one record even where a whole plan was printed between them. */
function stretchesOf({ first, last, message }: LogRecord): LineRange[] {
  const stretches: LineRange[] = [[first, first]];
  for (const line of splitLines(message)) {
    if (line.text === "") continue;
    const [start, end] = linesOf(line);
    const current = stretches[stretches.length - 1];
    if (start - current[1] > OWN_LINES_BETWEEN + 1) stretches.push([start, end]);
    else current[1] = Math.max(current[1], end);
  }
  stretches[stretches.length - 1][1] = last;
  return stretches;
}

function linesOf(line: Passage): LineRange {
  return [line.lineAt(0), line.lineAt(line.text.length - 1)];
}

function* printedLines({ message }: LogRecord, subject: Subject, isBegun: LinesTest): Generator<LineRange> {
  for (const line of splitLines(message)) {
    if (line.text === "") continue;
    const lines = linesOf(line);
    if ((lines[0] < lines[1] && isBegun(lines)) || isProgressOf(line.text.slice(0, HEAD_CHARS), subject)) yield lines;
  }
}

function belongs(record: LogRecord, { subject, rpcIds }: Interest): boolean {
  const head = record.message.text.slice(0, HEAD_CHARS);
  if (record.kind === "event") return names(head, subject);
  if (record.provider === undefined) return isAboutProgress(record, head) && names(head, subject);
  if (record.level === "trace") return false;
  return subject.coversProvider(record.provider) || rpcIds.has(fieldText(record, "tf_req_id") ?? "");
}

/** Leaves out the graph's bookkeeping, which names every resource beside every other. */
function isAboutProgress({ level }: LogRecord, head: string): boolean {
  return (
    level === "warn" ||
    level === "error" ||
    /^Starting apply for |: applying the planned |": visit complete$/.test(head)
  );
}

function isProgressOf(head: string, subject: Subject): boolean {
  const end = head.indexOf(": ");
  return end > 0 && subject.covers(head.slice(0, end).trim().replace(/ \(.*/, ""));
}

function names(head: string, subject: Subject): boolean {
  return head.match(ADDRESSES)?.some((address) => subject.covers(address)) ?? false;
}
