import type { LogRecord } from "../../parse/log/record";
import { isClosed, type Pair } from "../../parse/values/pair";
import { isEscaped, unescapeValue } from "../../parse/values/pair-value";
import { readPairs } from "../../parse/values/pairs";
import { type Passage, slice } from "../../source/passage";
import { DEEPEST_NESTING } from "./inspector";

/** `parents` are the keys around `key`, innermost first. */
export type ValueVisitor = (key: string, value: Passage, parents: readonly string[]) => void;

const MOST_PARENTS = 4;

/**
 * Visits every innermost value of a record, decoded, in any notation and through nested ones.
 * The text between the values, their keys included, is visited under the key "".
 */
export function walkValues({ message, fields }: LogRecord, visit: ValueVisitor): void {
  walkText("", message, [], visit, 0);
  for (const { key, value } of fields) walkText(key, value, [], visit, 0);
}

function walkText(key: string, passage: Passage, parents: readonly string[], visit: ValueVisitor, depth: number): void {
  const pairs =
    depth < DEEPEST_NESTING
      ? readPairs(passage.text).filter((pair, at, all) => isClosed(pair) || !(all[at + 1]?.from < pair.to))
      : [];
  if (pairs.length === 0) {
    if (passage.text !== "") visit(key, passage, parents);
    return;
  }
  const around = key === "" ? parents : [key, ...parents].slice(0, MOST_PARENTS);
  let at = 0;
  for (const pair of pairs) {
    if (pair.from < at) continue;
    if (pair.from > at) visit("", slice(passage, at, pair.from), around);
    const raw = slice(passage, pair.from, pair.to);
    if (isClosed(pair))
      walkText(
        pair.key || key,
        isEscaped(pair) ? unescapeValue(raw, pair) : raw,
        parentsOf(pair, around),
        visit,
        depth + 1,
      );
    else visit(pair.key, raw, parentsOf(pair, around));
    at = pair.to;
  }
  if (at < passage.text.length) visit("", slice(passage, at), around);
}

function parentsOf({ scope }: Pair, around: readonly string[]): readonly string[] {
  const keys: string[] = [];
  for (let at = scope, steps = 0; at.parent && steps < 2 * MOST_PARENTS; at = at.parent, steps++) {
    if (at.key !== "" && !at.list) keys.push(at.key);
  }
  return keys.length === 0 ? around : [...keys, ...around].slice(0, MOST_PARENTS);
}
