import type { Session } from "../lib/engine/session";
import type { Redaction } from "../lib/redact/redaction";
import type {
  EntryPage,
  EntryQuery,
  EntryRow,
  Excerpt,
  KeepDecision,
  LeftoverGroup,
  PlaceInContext,
  RedactionSummary,
} from "../lib/redact/review/types";
import { redactionOf } from "../lib/share/material";
import { readLines } from "../lib/source/source";
import { withoutColoursText } from "../lib/text/colours";
import { giveWay } from "./give-way";
import { Latest, LatestResult } from "./latest";
import { type LeftoverFilter, type LeftoverRow, leftoverRows } from "./leftover-rows";
import { rawTextOf } from "./removal";

const CONTEXT_LINES = 3;
const CONTEXT_CHARS = 240;

export interface ContextLine {
  line: number;
  text: string;
}

/** The one part of the worker's API that gives raw text, and only to the reporter's own screen. */
export interface ReviewApi {
  reviewSummary(): RedactionSummary;
  reviewEntries(query: EntryQuery): EntryPage;
  /** Once this has answered, entries have their counts. */
  reviewCount(): Promise<true>;
  reviewPlaces(id: number, reveal: boolean, limit: number): Promise<PlaceInContext[]>;
  reviewLeftovers(filter: LeftoverFilter, from: number, to: number): Promise<{ total: number; rows: LeftoverRow[] }>;
  /** The redacted lines around one, each cut to the stretch around `value`. */
  reviewContext(input: number, line: number, value: string): ContextLine[];
  reviewLookUp(text: string): EntryRow[];
  reviewKeepDecision(id: number): KeepDecision;
  reviewRawText(shown: string): string;
  reveal(id: number): string;
  saveSettings(withPlaceholders: boolean): string;
}

function plainExcerpt({ before, text, after }: Excerpt): Excerpt {
  return { before: withoutColoursText(before), text: withoutColoursText(text), after: withoutColoursText(after) };
}

export function reviewApi(getSession: () => Session): ReviewApi {
  const redaction = (): Redaction => redactionOf(getSession());
  const places = new Latest();
  const counts = new LatestResult<true>();
  const groups = new LatestResult<LeftoverGroup[]>();
  const rows = new LatestResult<LeftoverRow[]>();

  async function count(signal: AbortSignal): Promise<true> {
    // Both scan the whole log, and findings are the more urgent.
    await Promise.allSettled([giveWay().then(() => getSession().analyse())]);
    await redaction().review.count(signal);
    return true;
  }

  return {
    reviewSummary: () => redaction().summary(),
    reviewEntries: (query) => redaction().review.entries(query),
    reviewCount: () => counts.get([getSession().sources], count),
    async reviewPlaces(id, reveal, limit) {
      const signal = places.start();
      await giveWay();
      const found = await redaction().review.places(id, { reveal, limit, signal });
      return found.map((it) => ({ ...it, original: plainExcerpt(it.original), redacted: plainExcerpt(it.redacted) }));
    },
    async reviewLeftovers(filter, from, to) {
      const found = await groups.get([getSession().sources], (signal) =>
        giveWay().then(() => redaction().review.leftovers(signal)),
      );
      const all = await rows.get([found, JSON.stringify(filter)], async () => leftoverRows(found, filter));
      return { total: all.length, rows: all.slice(from, to) };
    },
    reviewContext(input, line, value) {
      const source = getSession().sources[input];
      const first = Math.max(line - CONTEXT_LINES, 1);
      const texts = [...readLines(source, [first, Math.min(line + CONTEXT_LINES, source.lineCount)])];
      return texts.map((text, index) => ({ line: first + index, text: around(withoutColoursText(text), value) }));
    },
    reviewLookUp: (text) => redaction().review.lookUp(text),
    reviewKeepDecision: (id) => redaction().review.keepDecision(id),
    reviewRawText: (shown) => rawTextOf(redaction(), shown),
    reveal: (id) => redaction().review.reveal(id),
    saveSettings: (withPlaceholders) => redaction().saveSettings({ withPlaceholders }),
  };
}

function around(text: string, value: string): string {
  const from = Math.max(text.indexOf(value) - CONTEXT_CHARS / 2, 0);
  const to = from + CONTEXT_CHARS + value.length;
  return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
}
