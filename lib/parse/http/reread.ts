import type { LineRange, Place, RedactedSource } from "../../source/source";
import { readRecords } from "../log/records";
import { Assembler } from "./assembler";
import type { Side } from "./dialect";
import type { Draft } from "./draft";
import type { HttpMessage } from "./exchange";
import { type Content, LoggedMessage, MessageCache, NOT_LOGGED } from "./message";

/** A message may start inside a record, whose head is then looked for this many lines further up. */
const MARGINS = [0, 100, 2000, 50_000];

function assemble(source: RedactedSource, lines: LineRange): { drafts: Draft[]; records: number } {
  const assembler = new Assembler(Number.POSITIVE_INFINITY);
  let records = 0;
  for (const record of readRecords(source, lines)) {
    assembler.add(record);
    records++;
  }
  return { drafts: assembler.writers.flatMap(({ drafts }) => drafts), records };
}

function findDraft(source: RedactedSource, { lines }: Place, side: Side, dialect: string): Draft | undefined {
  const [first, last] = lines;
  let nearest: Draft | undefined;
  for (const margin of MARGINS) {
    const end = Math.min(last + Math.min(margin, MARGINS[1]), source.lineCount);
    const { drafts, records } = assemble(source, [Math.max(first - margin, 1), end]);
    const here = drafts.filter((draft) => draft.lines[0] <= last && draft.lines[1] >= first);
    const exact = here.filter((draft) => draft.lines[0] === first && draft.lines[1] === last);
    const ofSide = exact.filter((draft) => draft.side === side);
    nearest =
      ofSide.find((it) => it.dialect.id === dialect) ?? ofSide[0] ?? here.find((it) => it.side === side) ?? nearest;
    // Among several records, a body may belong to a message that began above these lines.
    const isSure = margin > 0 || (records === 1 && exact.some((it) => it.dialect.id === dialect));
    if (exact.length > 0 && isSure) return ofSide.length > 0 ? nearest : undefined;
    if (margin > 0 && first - margin <= 1) break;
  }
  return nearest;
}

export function readContent(source: RedactedSource, place: Place, side: Side, dialect: string): Content {
  return findDraft(source, place, side, dialect)?.content ?? NOT_LOGGED;
}

/** Reads one half of an exchange from the log again. A place that holds none gives a message with nothing in it. */
export function readMessage(source: RedactedSource, place: Place, side: Side, dialect: string): HttpMessage {
  const draft = findDraft(source, place, side, dialect);
  return new LoggedMessage(place, draft?.time, draft?.content ?? NOT_LOGGED, new MessageCache());
}
