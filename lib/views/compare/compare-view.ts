import { type Both, both, type Change, type Comparison, type Detail, type Difference } from "../../compare/comparison";
import { describeDetail, describeSide, leadHeading, type Wording, wordingOf } from "../../share/comparison/words";
import { firstOf } from "../../share/describe";
import type { Place } from "../../source/source";
import { clip, visible } from "../text/text";

const LONGEST_TEXT = 600;
const MOST_DETAILS = 200;
const RESOURCES_SHOWN = 6;

export interface DifferenceItem extends Wording {
  index: number;
  kind: Difference["kind"];
  change: Change;
}

export interface ComparisonSummary extends Both<string> {
  alike: boolean;
  versions: DifferenceItem[];
  lead: { heading: string; reason: string } | undefined;
  /** The first of them, up to the limit that was asked for. */
  differences: DifferenceItem[];
  total: number;
  caveats: string[];
}

export interface DetailRow extends Both<string | undefined>, Pick<Detail, "count" | "places"> {
  name: string;
  /** The word to mark in the lines. */
  word: string;
}

export interface DifferenceView extends DifferenceItem {
  resources: string[];
  details: DetailRow[];
  moreDetails: number;
  places: Both<Place[]>;
}

export function summaryOfComparison(comparison: Comparison, limit: number): ComparisonSummary {
  const { alike, differences, lead, caveats } = comparison;
  return {
    ...both((side) => describeSide(comparison[side])),
    alike,
    versions: differences.flatMap((it, index) => (it.kind === "version" ? itemOf(it, index) : [])),
    lead: lead && { heading: leadHeading(lead), reason: visible(lead.reason) },
    differences: differences.slice(0, limit).map(itemOf),
    total: differences.length,
    caveats,
  };
}

export function differenceView({ differences }: Comparison, index: number): DifferenceView | null {
  const difference = differences[index];
  if (!difference) return null;
  const { resources, details, places } = difference;
  return {
    ...itemOf(difference, index),
    resources: firstOf(resources, RESOURCES_SHOWN).map(visible),
    details: details.slice(0, MOST_DETAILS).map(detailRow),
    moreDetails: Math.max(details.length - MOST_DETAILS, 0),
    places,
  };
}

function itemOf(difference: Difference, index: number): DifferenceItem {
  const { label, subject, note } = wordingOf(difference);
  const { kind, change } = difference;
  return { index, kind, change, label, subject: clip(subject, LONGEST_TEXT), note: clip(note, LONGEST_TEXT) };
}

function detailRow(detail: Detail): DetailRow {
  const { part, name, count, places } = detail;
  return {
    name: clip(describeDetail(detail), LONGEST_TEXT),
    ...both((side) => (detail[side] === undefined ? undefined : clip(detail[side], LONGEST_TEXT))),
    word: part === "url" ? "" : (/([^.[\]]{1,100})(?:\[\])*$/.exec(name)?.[1] ?? ""),
    count,
    places,
  };
}
