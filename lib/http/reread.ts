import { readRecords } from "../log/records";
import type { Place, RedactedSource } from "../source/source";
import { Assembler } from "./assembler";
import type { Side } from "./dialect";
import type { Draft } from "./draft";
import type { HttpMessage } from "./exchange";
import { type Content, LoggedMessage, MessageCache, NOT_LOGGED } from "./message";

/** A message may start inside a record, whose head is then looked for this many lines further up. */
const MARGINS = [0, 100, 2000, 50_000];

function findDraft(source: RedactedSource, { lines }: Place, side: Side, dialect?: string): Draft | undefined {
  const [first, last] = lines;
  let nearest: Draft | undefined;
  for (const margin of MARGINS) {
    const assembler = new Assembler(Number.POSITIVE_INFINITY);
    const end = Math.min(last + Math.min(margin, MARGINS[1]), source.lineCount);
    for (const record of readRecords(source, [Math.max(first - margin, 1), end])) assembler.add(record);
    const here = assembler.writers.flatMap(({ drafts }) =>
      drafts.filter((draft) => draft.lines[0] <= last && draft.lines[1] >= first),
    );
    const exact = here.filter((draft) => draft.lines[0] === first && draft.lines[1] === last);
    const ofSide = exact.filter((draft) => draft.side === side);
    if (ofSide.length > 0) return ofSide.find((draft) => draft.dialect.id === dialect) ?? ofSide[0];
    // A one-line summary of a call is read as a response, and shows nothing of the request.
    if (exact.length > 0 && side === "request") return undefined;
    nearest = here.find((draft) => draft.side === side) ?? nearest;
    if (first - margin <= 1 && margin > 0) break;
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
