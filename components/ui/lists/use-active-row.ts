import { useRef, useState } from "react";

interface ActiveRowOptions {
  /** Differs whenever rows have other numbers. */
  listKey: string;
  /** What the route says is chosen, and its row, once the worker has found it. */
  chosen: number | undefined;
  chosenRow: number | undefined;
  itemAt(row: number): Promise<number | undefined>;
  choose(item: number): void;
}

/**
 * The route names an item, a list moves by rows, and only the worker can turn one into the other.
 * The row moves at once and the route follows, so a held arrow key is never pulled back by a late answer.
 */
export function useActiveRow(options: ActiveRowOptions): [row: number | undefined, moveTo: (row: number) => void] {
  const { listKey, chosen, chosenRow, itemAt, choose } = options;
  const [moved, setMoved] = useState<{ listKey: string; row: number; item?: number }>();
  const latest = useRef(0);

  async function moveTo(row: number): Promise<void> {
    const move = ++latest.current;
    setMoved({ listKey, row });
    // The list shows its own error if the worker cannot answer.
    const item = await itemAt(row).catch(() => undefined);
    if (move !== latest.current) return;
    setMoved(item === undefined ? undefined : { listKey, row, item });
    if (item !== undefined) choose(item);
  }

  const current = moved?.listKey === listKey && (moved.item === undefined || moved.item === chosen);
  return [current ? moved.row : chosenRow, moveTo];
}
