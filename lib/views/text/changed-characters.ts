import { diffArrays } from "diff";
import type { Mark } from "./text";

const TOKEN = /[\p{L}\p{N}]+|./gsu;
const MOST_EDITS = 100;

export interface ChangedCharacters {
  before: Mark[];
  after: Mark[];
}

/** Compared word by word: by character, two unrelated ids would share a scatter of digits. */
export function changedCharacters(before: string, after: string): ChangedCharacters {
  const changes = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MOST_EDITS });
  if (!changes) return { before: [{ from: 0, to: before.length }], after: [{ from: 0, to: after.length }] };
  const marks: ChangedCharacters = { before: [], after: [] };
  let [beforeAt, afterAt] = [0, 0];
  for (const { value, added, removed } of changes) {
    const { length } = value.join("");
    if (removed) marks.before.push({ from: beforeAt, to: beforeAt + length });
    if (added) marks.after.push({ from: afterAt, to: afterAt + length });
    if (!added) beforeAt += length;
    if (!removed) afterAt += length;
  }
  return marks;
}
