/** A menu of more is slow to draw and to read. */
const MOST_VALUES = 200;

/** The values that a filter can take. */
export interface Facet {
  values: { value: string; count?: number }[];
  /** How many rarer ones are left out. */
  more: number;
}

export function facetOf(values: Iterable<string | undefined>, { counted }: { counted: boolean }): Facet {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_VALUES);
  commonest.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return {
    values: commonest.map(([value, count]) => (counted ? { value, count } : { value })),
    more: counts.size - commonest.length,
  };
}
