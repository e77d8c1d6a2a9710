import { useEffect, useRef, useState } from "react";
import type { RowRange } from "./virtual-list";

/** Windows start and end on multiples of this, so that a small scroll asks for nothing. */
const STEP = 50;

export type FetchRows<Row> = (from: number, to: number) => Promise<readonly Row[]>;

export interface RowWindow<Row> {
  /** The index of `rows[0]`. */
  from: number;
  rows: readonly Row[];
  error: unknown;
  /** The rows are still those of an earlier `fetchRows`. */
  isStale: boolean;
  rowAt(index: number): Row | undefined;
  onRangeChange(range: RowRange): void;
}

/**
 * Holds the rows around a `VirtualList`'s viewport, and asks again when `fetchRows` changes, so memoise it. The old
 * rows stay until the new ones are there. One request is out at a time: dragging the scroll bar queues nothing.
 * Give the `count` of a list that is still growing, and it asks again only when the new rows are in the window.
 */
export function useRowWindow<Row>(fetchRows: FetchRows<Row>, count: number = Number.POSITIVE_INFINITY): RowWindow<Row> {
  const [[first, last], onRangeChange] = useState<RowRange>([0, 0]);
  const [held, setHeld] = useState<Pick<RowWindow<Row>, "from" | "rows" | "error"> & { by?: FetchRows<Row> }>({
    from: 0,
    rows: [],
    error: undefined,
  });
  const queue = useRef<Promise<void>>(Promise.resolve());
  const from = Math.max(Math.floor(first / STEP - 0.5), 0) * STEP;
  const to = Math.min(Math.ceil(last / STEP + 0.5) * STEP, count);

  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (!wanted) return;
      try {
        setHeld({ from, rows: await fetchRows(from, to), error: undefined, by: fetchRows });
      } catch (error) {
        if (wanted) setHeld({ from, rows: [], error });
      }
    });
    return () => {
      wanted = false;
    };
  }, [fetchRows, from, to]);

  return { ...held, isStale: held.by !== fetchRows, rowAt: (index) => held.rows[index - held.from], onRangeChange };
}
