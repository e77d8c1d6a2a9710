// The lines that follow a subject through a run: its progress, and what core and its provider logged about it.

import { fieldText, type LogRecord } from "../../log/record";
import { readRecords } from "../../log/records";
import { ADDRESS } from "../../run/address";
import { splitLines } from "../../source/passage";
import type { LineRange, Place, RedactedSource } from "../../source/source";
import type { Steps } from "../../steps";
import type { Subject } from "./subject";

const ADDRESSES = new RegExp(ADDRESS, "gu");
/** A line names its resource near the start. */
const HEAD_CHARS = 400;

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
    const whole: LineRange = [record.first, record.last];
    if (record.kind === "console") {
      for (const lines of printedLines(record, interest.subject, isBegun)) places.push({ input, lines });
    } else if ((record.first < record.last && isBegun(whole)) || belongs(record, interest))
      places.push({ input, lines: whole });
    if (++records % 2000 === 0) yield;
  }
  return places;
}

/** Whether some lines overlap any of the places. It must be asked in the order of the lines. */
function overlapTest(ordered: readonly Place[]): (lines: LineRange) => boolean {
  let next = 0;
  let reach = 0;
  return ([first, last]) => {
    for (; next < ordered.length && ordered[next].lines[0] <= last; next++)
      reach = Math.max(reach, ordered[next].lines[1]);
    return reach >= first;
  };
}

function* printedLines(
  { message }: LogRecord,
  subject: Subject,
  isBegun: (lines: LineRange) => boolean,
): Generator<LineRange> {
  for (const line of splitLines(message)) {
    if (line.text === "") continue;
    const lines: LineRange = [line.lineAt(0), line.lineAt(line.text.length - 1)];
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
