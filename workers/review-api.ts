import { type NamedCost, namedCosts } from "../lib/engine/review-listing";
import type { Session } from "../lib/engine/session";
import type { SavedSettings } from "../lib/redact/ledger/saving";
import type { Redaction } from "../lib/redact/redaction";
import type {
  EntryPage,
  EntryQuery,
  EntryRow,
  Excerpt,
  KeepDecision,
  LeftWord,
  PlaceInContext,
  RedactionSummary,
  SparedValue,
} from "../lib/redact/review/types";
import type { Decision, Settings } from "../lib/redact/settings";
import { redactionOf } from "../lib/share/material";
import { withoutColoursText } from "../lib/text/colours";
import { giveWay } from "./give-way";
import { Latest, LatestResult } from "./latest";
import { rawTextOf } from "./removal";

/** The one part of the worker's API that gives raw text, and only to the reporter's own screen. */
export interface ReviewApi {
  reviewSummary(): RedactionSummary;
  reviewEntries(query: EntryQuery): EntryPage;
  /** Once this has answered, entries have their counts. */
  reviewCount(): Promise<true>;
  reviewPlaces(id: number, reveal: boolean, limit: number): Promise<PlaceInContext[]>;
  reviewLeft(): Promise<LeftWord[]>;
  reviewSpared(): Promise<SparedValue[]>;
  reviewWordPlaces(word: string, limit: number): Promise<PlaceInContext[]>;
  /** The findings that the redaction hides. It takes a second analysis of the log. */
  reviewCosts(): Promise<NamedCost[]>;
  reviewLookUp(text: string): EntryRow[];
  reviewKeepDecision(id: number): KeepDecision;
  reviewSettingsRemoving(id: number): Settings;
  reviewValuesTakenBy(decision: Decision): Promise<number>;
  /** Whether the entry's text is anywhere in the export. */
  reviewStays(id: number): Promise<boolean>;
  reviewRawText(shown: string): string;
  reveal(id: number): string;
  saveSettings(withPlaceholders: boolean): SavedSettings;
}

function plainExcerpt({ before, text, after }: Excerpt): Excerpt {
  return { before: withoutColoursText(before), text: withoutColoursText(text), after: withoutColoursText(after) };
}

function withoutColours(place: PlaceInContext): PlaceInContext {
  return { ...place, original: plainExcerpt(place.original), redacted: plainExcerpt(place.redacted) };
}

export function reviewApi(getSession: () => Session): ReviewApi {
  const redaction = (): Redaction => redactionOf(getSession());
  const places = new Latest();
  const counts = new LatestResult<true>();
  const costs = new LatestResult<NamedCost[]>();
  const left = new LatestResult<LeftWord[]>();
  const spared = new LatestResult<SparedValue[]>();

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
      return found.map(withoutColours);
    },
    reviewLeft: () =>
      left.get([getSession().sources], (signal) => giveWay().then(() => redaction().review.left(signal))),
    reviewSpared: () => spared.get([getSession().sources], (signal) => redaction().review.spared(signal)),
    async reviewWordPlaces(word, limit) {
      const signal = places.start();
      await giveWay();
      return (await redaction().review.placesOfWord(word, { limit, signal })).map(withoutColours);
    },
    reviewCosts: () =>
      costs.get([getSession().sources], (signal) => giveWay().then(() => namedCosts(getSession(), signal))),
    reviewLookUp: (text) => redaction().review.lookUp(text),
    reviewKeepDecision: (id) => redaction().review.keepDecision(id),
    reviewSettingsRemoving: (id) => redaction().settingsRemoving(id),
    reviewValuesTakenBy: (decision) => redaction().valuesTakenBy(decision),
    reviewStays: async (id) => (await redaction().review.places(id, { limit: 1 })).some(({ replaced }) => !replaced),
    reviewRawText: (shown) => rawTextOf(redaction(), shown),
    reveal: (id) => redaction().review.reveal(id),
    saveSettings: (withPlaceholders) => redaction().saveSettings({ withPlaceholders }),
  };
}
