import type { Attribute } from "../../parse/plan/attributes";
import { cosmeticDifference, plainSpelling } from "../../parse/plan/respelling";
import {
  canonical,
  isCollection,
  isEmpty,
  isKnown,
  isZero,
  listDelta,
  scalarsOf,
  type Value,
} from "../../parse/plan/value";
import { decodeWholeJson } from "../../parse/values/json";

/** Which side of the plan a value equals. */
export type Agreement = "old" | "planned" | "both" | "neither";

const COMMON = /^(?:true|false|null|none|default|enabled|disabled|active|inactive|auto|[\d.]{1,4})$/i;
const SWITCH: Record<string, string> = { enabled: "true", disabled: "false" };

/** Rare enough that meeting it twice is no accident. */
export function isDistinctive({ kind, text }: Value): boolean {
  return (kind === "string" || kind === "number") && text.length >= 4 && !COMMON.test(text);
}

/** An id against an ARN, URL or path that ends in it. */
export function isShortFormOf(short: string, long: string): boolean {
  if (short === "" || !long.endsWith(short) || long.length === short.length) return false;
  return /[/:]/.test(long[long.length - short.length - 1]) && /^arn:|^urn:|\/.*\/|^[a-z]+s\//i.test(long);
}

/** Whether the API's value is the plan's, in whatever spelling. Absent is the same as empty, `0` or `false`. */
export function agrees(planned: Value | undefined, actual: Value | undefined): boolean {
  if (!planned || isEmpty(planned)) return isZero(actual);
  if (!actual || isEmpty(actual)) return isZero(planned);
  if (isCollection(planned)) {
    const texts = textsOf(actual);
    return scalarsOf(planned).every(({ text }) => texts.has(plainSpelling(text)));
  }
  if (!isCollection(actual)) return isSameScalar(planned.text, actual.text);
  const json = /^\s*[[{]/.test(planned.text) && decodeWholeJson(planned.text);
  if (json) return canonical(json, true) === canonical(actual, true);
  return standsFor(actual).some(({ text }) => isSameScalar(planned.text, text));
}

/** Undefined if the plan hides both sides, or does not know them. */
export function agreementOf({ before, after, changed }: Attribute, actual: Value | undefined): Agreement | undefined {
  if (!isKnown(before) && !isKnown(after)) return undefined;
  const lists = changed && [before, after].some((side) => side?.kind === "array") && isKnown(after);
  const [old, planned] = lists
    ? listAgreement(before, after, actual)
    : [before, after].map((side) => isKnown(side) && agrees(side, actual));
  return old && planned ? "both" : old ? "old" : planned ? "planned" : "neither";
}

/** By what is added and removed, since the plan may hide the rest. */
function listAgreement(before: Value | undefined, after: Value | undefined, actual: Value | undefined): boolean[] {
  const texts = textsOf(actual);
  const { removed, added } = listDelta(before, after);
  const [gone, come] = [removed, added].map(
    (values) => new Set(values.flatMap(scalarsOf).map(({ text }) => plainSpelling(text))),
  );
  const holds = (present: Set<string>, absent: Set<string>): boolean =>
    [...present].every((text) => texts.has(text)) && [...absent].every((text) => present.has(text) || !texts.has(text));
  return [holds(gone, come), holds(come, gone)];
}

function isSameScalar(planned: string, actual: string): boolean {
  if (planned === actual || SWITCH[actual.toLowerCase()] === planned) return true;
  if (isShortFormOf(planned, actual) || isShortFormOf(actual, planned)) return true;
  return cosmeticDifference(planned, actual) !== undefined || (planned.length > 3 && actual === base64(planned));
}

/** What an object or a list of one can stand for: `{ "data": { "id": "x" } }` for "x". */
function standsFor(value: Value): readonly Value[] {
  if (!isCollection(value)) return [value];
  if (value.children.length === 1) return standsFor(value.children[0]);
  return value.children.filter(({ key }) => /^(?:id|name|value|data|key|slug)$/i.test(key)).flatMap(standsFor);
}

/** Every text that could be an element: a list may come as objects, as links, or as one string with commas. */
function textsOf(value: Value | undefined): Set<string> {
  const scalars = scalarsOf(value).map(({ text }) => text);
  const pieces = scalars.length === 1 ? scalars[0].split(/[\s,;]+/) : [];
  const tails = scalars.map((text) => text.slice(text.lastIndexOf("/") + 1)).filter((tail) => tail.length > 3);
  return new Set([...scalars, ...pieces, ...tails].map(plainSpelling));
}

export function base64(text: string): string {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}
