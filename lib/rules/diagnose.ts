import { watchingCaps } from "../base/caps";
import type { Picture } from "../model/run/picture";
import { RULES } from "./all";
import { combine, toFinding } from "./findings";
import type { Finding, Rule } from "./rule";
import { groupIntoStories } from "./stories";
import { cutShort, ruleFailed } from "./unchecked";

export interface DiagnoseOptions {
  rules?: readonly Rule[];
  /** Leaves out the observations that this refuses, before they are grouped. */
  counts?: (observed: Finding) => boolean;
}

/** Runs the rules, and yields after each so that the caller can pause. The findings come ranked. */
export function* diagnose(
  picture: Picture,
  { rules = RULES, counts }: DiagnoseOptions = {},
): Generator<void, Finding[]> {
  const lists: Finding[][] = [];
  for (const rule of rules) {
    lists.push(findingsOf(rule, picture, counts));
    yield;
  }
  return groupIntoStories(combine(lists.flat()), rules);
}

/** The findings of a log that was analysed in parts. */
export function mergeFindings(lists: Finding[][]): Finding[] {
  return lists.length === 1 ? lists[0] : groupIntoStories(combine(lists.flat()), RULES);
}

function findingsOf(rule: Rule, picture: Picture, counts: DiagnoseOptions["counts"] = () => true): Finding[] {
  try {
    const { result, leftOut } = watchingCaps(() => [...rule.check(picture)]);
    return [...result.map((observation) => toFinding(rule, observation)).filter(counts), ...leftOut.map(cutShort)];
  } catch (error) {
    return [ruleFailed(rule.id, error)];
  }
}
