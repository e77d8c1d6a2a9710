export type KeyPress = Pick<KeyboardEvent, "key"> & Partial<Pick<KeyboardEvent, "altKey" | "ctrlKey" | "metaKey">>;

/** The row that a key moves to in a list, or undefined if it is no key for moving. */
export function rowAfterKey(event: KeyPress, row: number, page: number, count: number): number | undefined {
  const target = event.altKey || event.ctrlKey || event.metaKey ? undefined : targetOf(event.key, row, page, count);
  return target === undefined || count === 0 ? undefined : Math.min(Math.max(target, 0), count - 1);
}

function targetOf(key: string, row: number, page: number, count: number): number | undefined {
  switch (key) {
    case "ArrowDown":
    case "j":
      return row + 1;
    case "ArrowUp":
    case "k":
      return row - 1;
    case "PageDown":
      return row + page;
    case "PageUp":
      return row - page;
    case "Home":
      return 0;
    case "End":
      return count - 1;
    default:
      return undefined;
  }
}
