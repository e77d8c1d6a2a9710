import type { Leftover, LeftoverGroup } from "../lib/redact/review/types";

/** Enough to tell what a key holds, and few enough that one key does not bury the next. */
const FOLDED_VALUES = 5;

export interface LeftoverFilter {
  search: string;
  /** The keys whose values are all listed. */
  unfolded: readonly string[];
}

export type LeftoverRow =
  | { type: "key"; key: string; distinct: number }
  | { type: "value"; key: string; leftover: Leftover }
  | { type: "more"; key: string; hidden: number };

/** The groups as one list: each key, its values, and a row for those that are folded away. */
export function leftoverRows(groups: readonly LeftoverGroup[], { search, unfolded }: LeftoverFilter): LeftoverRow[] {
  const wanted = search.trim().toLowerCase();
  const matches = (text: string): boolean => text.toLowerCase().includes(wanted);
  return groups.flatMap(({ key, values, distinct }): LeftoverRow[] => {
    const found = matches(key) ? values : values.filter(({ value }) => matches(value));
    if (found.length === 0) return [];
    const shown = unfolded.includes(key) ? found : found.slice(0, foldedLength(found));
    const rows = shown.map((leftover): LeftoverRow => ({ type: "value", key, leftover }));
    if (shown.length < found.length) rows.push({ type: "more", key, hidden: found.length - shown.length });
    return [{ type: "key", key, distinct }, ...rows];
  });
}

function foldedLength(values: readonly Leftover[]): number {
  return values.length === FOLDED_VALUES + 1 ? values.length : FOLDED_VALUES;
}
