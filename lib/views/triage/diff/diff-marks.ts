import { groupBy } from "../../../base/group";
import type { PrintedLine, TextRange } from "../../../parse/plan/print";
import { type ChangedCharacters, changedCharacters } from "../../text/changed-characters";
import type { Mark } from "../../text/text";

/** Each removed element is compared with each added one, so only this many are. */
const MOST_ELEMENTS = 12;

export interface DiffMark extends Mark {
  side: "before" | "after" | "forces";
}

type Line = Pick<PrintedLine, "text" | "before" | "after" | "attribute" | "node" | "forcesReplacement">;

/** For each line of a printed diff, what to highlight in its first `limit` characters. */
export function diffMarks(lines: readonly Line[], limit: number): DiffMark[][] {
  const marks = new Map(lines.map((line): [Line, DiffMark[]] => [line, []]));
  const value = ({ text }: Line, [from, to]: TextRange = [0, 0]): string => text.slice(from, Math.min(to, limit));
  const compare = (old: Line, planned: Line): ChangedCharacters =>
    changedCharacters(value(old, old.before), value(planned, planned.after));

  function mark(old: Line, planned: Line, changed: ChangedCharacters): void {
    for (const [line, side] of [[old, "before"] as const, [planned, "after"] as const]) {
      const [start] = line[side] ?? [0];
      for (const { from, to } of changed[side]) marks.get(line)?.push({ from: start + from, to: start + to, side });
    }
  }

  for (const line of lines) {
    if (line.before && line.after && line.node?.after?.kind !== "unknown") mark(line, line, compare(line, line));
  }
  // A list or heredoc shows a changed element as one removed and one added, not always next to each other.
  for (const elements of groupBy(lines, (line) => (line.node?.name === "" ? line.attribute : undefined)).values()) {
    const added = new Set(elements.filter((it) => it.after && !it.before).slice(0, MOST_ELEMENTS));
    for (const old of elements.filter((it) => it.before && !it.after).slice(0, MOST_ELEMENTS)) {
      const pairs = Array.from(added, (planned) => ({ planned, changed: compare(old, planned) }));
      const [best] = pairs.sort((a, b) => extent(a.changed) - extent(b.changed));
      if (!best || extent(best.changed) > (value(old, old.before) + value(best.planned, best.planned.after)).length / 2)
        continue;
      mark(old, best.planned, best.changed);
      added.delete(best.planned);
    }
  }
  return Array.from(marks, ([{ text, forcesReplacement }, own]) =>
    forcesReplacement ? [...own, { from: text.lastIndexOf("#"), to: text.length, side: "forces" }] : own,
  );
}

function extent({ before, after }: ChangedCharacters): number {
  return [...before, ...after].reduce((sum, { from, to }) => sum + to - from, 0);
}
