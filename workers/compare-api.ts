import { Problem } from "../lib/base/errors";
import { type Both, both, type Comparison } from "../lib/compare/comparison";
import { compareExtents } from "../lib/engine/comparison";
import type { Session } from "../lib/engine/session";
import { type ComparisonFormat, exportComparison } from "../lib/share/comparison/export";
import type { Place } from "../lib/source/source";
import { type Candidates, candidatesOf } from "../lib/views/compare/candidates";
import {
  type ComparisonSummary,
  type DifferenceView,
  differenceView,
  summaryOfComparison,
} from "../lib/views/compare/compare-view";
import { type Excerpt, excerptOf } from "../lib/views/compare/excerpt";
import { LatestResult } from "./latest";

/** The questions of the Compare screen. A `pair` counts into the names of `compareCandidates`. */
export interface CompareApi {
  compareCandidates(): Promise<{ names: string[]; suggested: Candidates["suggested"] }>;
  compareSummary(pair: Both<number>, limit: number): Promise<ComparisonSummary>;
  compareDifference(pair: Both<number>, index: number): Promise<DifferenceView | null>;
  compareExcerpt(place: Place, word: string): Promise<Excerpt>;
  compareExport(pair: Both<number>, format: ComparisonFormat): Promise<string>;
}

export function compareApi(getSession: () => Session): CompareApi {
  const comparisons = new LatestResult<Comparison>();
  const candidates = async (): Promise<Candidates> => candidatesOf(getSession(), await getSession().analyse());

  function compared(pair: Both<number>): Promise<Comparison> {
    return comparisons.get([getSession().sources, pair.good, pair.bad], async (signal) => {
      const { all } = await candidates();
      if (!all[pair.good] || !all[pair.bad]) throw new Problem("bad-request", "That run is not in this log.");
      return compareExtents(
        getSession(),
        both((side) => all[pair[side]].extent),
        signal,
      );
    });
  }

  return {
    compareCandidates: () =>
      candidates().then(({ all, suggested }) => ({ names: all.map((it) => it.name), suggested })),
    compareSummary: async (pair, limit) => summaryOfComparison(await compared(pair), limit),
    compareDifference: async (pair, index) => differenceView(await compared(pair), index),
    compareExcerpt: async (place, word) =>
      excerptOf(getSession().sources[place.input], (await getSession().analyse()).exchanges, place, word),
    compareExport: async (pair, format) => exportComparison(getSession(), await compared(pair), format),
  };
}
