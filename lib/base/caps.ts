let notes: Set<string> | undefined;

/** Runs the work, and tells what caps left out of it. */
export function watchingCaps<Result>(work: () => Result): { result: Result; leftOut: string[] } {
  const own = new Set<string>();
  notes = own;
  try {
    return { result: work(), leftOut: [...own] };
  } finally {
    notes = undefined;
  }
}

/** Announces that a cap was reached. `what` completes "Only …", and quotes nothing of the log. */
export function noteCap(what: string): void {
  notes?.add(what);
}

/** The first `limit` items. `what` completes "Only the first 200 …". */
export function capped<Item>(items: readonly Item[], limit: number, what: string): readonly Item[] {
  if (items.length <= limit) return items;
  noteCap(`the first ${limit} ${what}`);
  return items.slice(0, limit);
}
