import { type ColumnVisibilityState, functionalUpdate, type Table, useTable } from "@tanstack/react-table";
import { create } from "zustand";
import type { SortColumn } from "../../../lib/views/requests/request-query";
import type { RequestRow } from "../../../lib/views/requests/requests-view";
import { requestSort } from "../request-state";
import { columns, features } from "./columns";
import { type Extent, fitWidths, resizeWidths, type Widths } from "./widths";

const MIN_SIZE = 44;
/** Below this width of the table, columns take their `narrowSize`. */
const NARROW = 512;

export type RequestsTable = Omit<Table<typeof features, RequestRow>, "store">;

/** Only what the user has set. The rest follows the table's width. It lasts as long as the tab. */
interface ColumnChoices {
  shown: ColumnVisibilityState;
  sizes: Widths;
}

const useChoices = create<ColumnChoices>(() => ({ shown: {}, sizes: {} }));

export function resetColumns(): void {
  useChoices.setState(useChoices.getInitialState());
}

/** The table's columns for that many pixels of room, without the `blank` ones. The worker filters and sorts its rows. */
export function useRequestTable(data: readonly RequestRow[], room: number, blank: readonly string[]): RequestsTable {
  const choices = useChoices();
  const sort = requestSort.use();
  const sorting = [{ id: sort.column, desc: sort.descending }];
  const columnVisibility = Object.fromEntries(
    columns.map(({ id = "", meta }) => [
      id,
      choices.shown[id] ?? (room >= (meta?.fromWidth ?? 0) && !blank.includes(id)),
    ]),
  );
  const extents = columns
    .filter(({ id = "" }) => columnVisibility[id])
    .map(
      ({ id = "", size = MIN_SIZE, minSize = MIN_SIZE, meta }, at, all): Extent => ({
        id,
        size: choices.sizes[id] ?? (room < NARROW ? meta?.narrowSize : undefined) ?? size,
        minSize,
        stretches: Boolean(meta?.stretches) || at === all.length - 1,
      }),
    );
  const columnSizing = fitWidths(extents, room);

  return useTable({
    features,
    columns,
    data,
    defaultColumn: { minSize: MIN_SIZE, sortDescFirst: false },
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    columnResizeMode: "onChange",
    state: { sorting, columnVisibility, columnSizing },
    onSortingChange: (update) => {
      const [{ id, desc }] = functionalUpdate(update, sorting);
      requestSort.set({ column: id as SortColumn, descending: desc });
    },
    onColumnVisibilityChange: (update) => useChoices.setState({ shown: functionalUpdate(update, choices.shown) }),
    onColumnSizingChange: (update) => {
      const current = extents.map((extent) => ({ ...extent, size: columnSizing[extent.id] }));
      const resized = resizeWidths(current, functionalUpdate(update, columnSizing), room);
      useChoices.setState({ sizes: { ...choices.sizes, ...resized } });
    },
  });
}
