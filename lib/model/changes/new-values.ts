// Core compares what a provider returns with what it expected, and lists each attribute that differs:
//     - .rule[0].port: was cty.NumberIntVal(22), but now cty.NumberIntVal(0)
import { readCtyValue } from "../../parse/plan/cty";
import { attributeName } from "../../parse/plan/nodes";
import { canonical, isZero, type Value } from "../../parse/plan/value";
import { unescapeJsonText } from "../../parse/values/escapes";
import type { KeyPath } from "../../parse/values/tree";
import type { Place } from "../../source/source";
import type { Diagnostic, Remark } from "../run/picture";

/** One attribute that a provider returned otherwise than core expected. Plain data. */
export interface NewValue {
  /** Empty where the whole object is meant. */
  path: KeyPath;
  /** The path with dots and without list positions, as findings and trails name it. */
  attribute: string;
  /** Core's words, such as `element 0 has vanished`. */
  problem: string;
  /** What was planned, or before a refresh what the state held; and what was saved. Undefined unless core gives both. */
  values: { expected: Value; actual: Value } | undefined;
  place: Place;
}

const STEP = /\.([^.[\]:\s]+)|\[(?:(\d+)|"((?:[^"\\]|\\.)*)")\]/gy;
const LISTED = /^\s*- (.*)/;
const INCONSISTENT = /^Provider produced inconsistent result/;
const IN_ERROR = /unexpected new value(?: for \S+)?: (.*?)\.?\s*(?:This is a bug|$)/;

/** Those of a `tolerated` or `drift` remark, but for one kind of nothing that turns into another. */
export function newValuesIn({ text, place: { input, lines } }: Remark): NewValue[] {
  return text.split("\n").flatMap((line, offset) => {
    const item = LISTED.exec(line)?.[1];
    // A JSON record has all of its text on one line.
    const number = Math.min(lines[0] + offset, lines[1]);
    const found = item === undefined ? undefined : newValue(item, { input, lines: [number, number] });
    return found && !(found.values && isZero(found.values.expected) && isZero(found.values.actual)) ? found : [];
  });
}

/** Only the legacy SDK is tolerated. Of any other provider the same is an error, where even an empty value counts. */
export function newValueOfError({ summary, detail, places }: Diagnostic): NewValue | undefined {
  const item = INCONSISTENT.test(summary) ? IN_ERROR.exec(detail.replaceAll("\n", " "))?.[1] : undefined;
  return item === undefined ? undefined : newValue(item, places[0]);
}

/** As JSON, whole. */
export function spellValue(value: Value | undefined): string {
  return !value || value.kind === "null" ? "null" : canonical(value);
}

function newValue(item: string, place: Place): NewValue {
  const steps = [...item.matchAll(STEP)];
  const path = steps.map(
    ([, name, index, key]) => name ?? (index === undefined ? unescapeJsonText(key) : Number(index)),
  );
  const problem = item.slice(steps.reduce((length, [step]) => length + step.length, 0)).replace(/^: /, "");
  const attribute = attributeName(path.filter((step) => typeof step === "string"));
  return { path, attribute, problem, values: valuesIn(problem), place };
}

function valuesIn(problem: string): NewValue["values"] {
  const expected = problem.startsWith("was ") ? readCtyValue(problem, "was ".length) : undefined;
  const actual = expected && readCtyValue(problem, expected.end + ", but now ".length);
  return expected && actual && { expected: expected.value, actual: actual.value };
}
