import type { RowWindow } from "../ui/lists/use-row-window";
import type { Query } from "../ui/loading/use-query";

export const ROW_HEIGHT = 28;
export const LIST_ROW =
  "cursor-default hover:bg-hover aria-selected:bg-selected aria-selected:shadow-[inset_2px_0_var(--color-accent)]";

/** The row as it is drawn, so that a key never acts on another. Only one that was scrolled away comes from the query. */
export function chosenRow<Row>(
  { rowAt }: RowWindow<Row>,
  active: number,
  query: Query<{ rows: Row[] }>,
): Row | undefined {
  return rowAt(active) ?? (query.loading ? undefined : query.data?.rows[0]);
}
