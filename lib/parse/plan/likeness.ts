import { isCensored, isMask } from "../../text/masks";
import { isCredentialPlaceholder, isPlaceholder } from "../../text/placeholders";
import { decodeWholeJson } from "../values/json";
import { cosmeticDifference, isSecretName, plainNumber, plainSpelling } from "./respelling";
import { canonical, isCollection, isEmpty, isKnown, listDelta, scalarsOf, showValue, type Value } from "./value";

/** Why two values that Terraform tells apart mean the same. */
export interface Likeness {
  kind: "cosmetic" | "order" | "empty" | "precision" | "masked";
  /** Completes "they differ only in …". */
  how: string;
  /** The innermost two values that show it: in a list, one element before and after. */
  before: Value | undefined;
  after: Value | undefined;
}

const DECIMAL = /^-?\d+(?:\.\d+)?(?:e[-+]\d{1,3})?$/i;
const MAY_HOLD_SECRET = /value|key|auth|header|ur[il]|dsn|connection|cert|env|var/i;

/** Undefined if they are equal, or really differ. The attribute's name tells what matters in such a value. */
export function likeness(before: Value | undefined, after: Value | undefined, attribute = ""): Likeness | undefined {
  const like = (kind: Likeness["kind"], how: string): Likeness => ({ kind, how, before, after });
  if (isEmpty(before) && isEmpty(after)) {
    return showValue(before) === showValue(after) ? undefined : like("empty", "the kind of nothing");
  }
  if (isEmpty(before) ? isEmptyJson(after) : isEmpty(after) && isEmptyJson(before))
    return like("empty", "the kind of nothing");
  if (!before || !after || after.kind === "unknown") return undefined;
  if (before.kind === "array" && after.kind === "array") return listLikeness(before, after, attribute);
  if (before.kind === "object" && after.kind === "object") return objectLikeness(before, after, attribute);
  if (isSoleElement(before, after) || isSoleElement(after, before))
    return like("cosmetic", "the brackets of a list of one");
  if (isCollection(before) || isCollection(after)) return undefined;
  if (isMaskOf(before, after, attribute)) return like("masked", "a mask in place of the secret");
  if (!isKnown(before) || !isKnown(after)) return undefined;
  const rounding = roundingOf(before.text, after.text);
  if (rounding) return like("precision", rounding);
  const retyped = before.text === after.text && before.kind !== after.kind;
  const how = retyped ? "quotes" : cosmeticDifference(before.text, after.text, attribute);
  if (how) return like("cosmetic", how);
  return isReordered(before.text, after.text, attribute) ? like("order", "order") : undefined;
}

function isSoleElement({ kind, text }: Value, list: Value): boolean {
  return kind === "string" && list.kind === "array" && list.children.length === 1 && list.children[0].text === text;
}

function isEmptyJson(value: Value | undefined): boolean {
  return value?.kind === "string" && (value.text === "{}" || value.text === "[]");
}

/** A list inside a string: JSON, or words between commas. */
function isReordered(before: string, after: string, attribute: string): boolean {
  if (before === after) return false;
  const unordered = (text: string): string => {
    const json = /^\s*[[{]/.test(text) && decodeWholeJson(text);
    if (json) return canonical(json, true);
    const items = text.split(/scopes?$/i.test(attribute) ? /[ ,]+/ : /, ?/);
    return items.every((item) => /^[\w.:/@*=-]+$/.test(item)) && !/dn$|cron|schedule|coord|location/i.test(attribute)
      ? items.sort().join()
      : text;
  };
  return unordered(before) === unordered(after);
}

/** The removed elements of a list that are added again in another form, and whether that is all that changes. */
export function likeElements(before: Value, after: Value, attribute: string): { pairs: Likeness[]; all: boolean } {
  const { removed, added } = listDelta(before, after);
  const keyOf = (value: Value): string =>
    scalarsOf(value)
      .map(({ text }) => plainSpelling(text))
      .sort()
      .join("\n");
  const candidates = new Map(added.map((value) => [keyOf(value), value]));
  const pairs = removed.flatMap((old, index) => {
    const partner = candidates.get(keyOf(old)) ?? (removed.length === added.length ? added[index] : undefined);
    const like = partner && likeness(old, partner, attribute);
    if (like) candidates.delete(keyOf(old));
    return like ?? [];
  });
  return { pairs, all: pairs.length === removed.length && pairs.length === added.length };
}

function listLikeness(before: Value, after: Value, attribute: string): Likeness | undefined {
  if (!isKnown(before) || !isKnown(after)) return undefined;
  const { pairs, all } = likeElements(before, after, attribute);
  if (!all) return undefined;
  if (pairs.length > 0) return pairs[0];
  const censored = scalarsOf(before).some(({ text }) => isCensored(text) && !/^\d+$/.test(text));
  return censored || canonical(before) === canonical(after)
    ? undefined
    : { kind: "order", how: "order", before, after };
}

function objectLikeness(before: Value, after: Value, attribute: string): Likeness | undefined {
  const [old, planned] = [before, after].map(({ children }) => new Map(children.map((it) => [it.key, it])));
  let first: Likeness | undefined;
  for (const key of new Set([...old.keys(), ...planned.keys()])) {
    const [a, b] = [old.get(key), planned.get(key)];
    if (a && b ? canonical(a) === canonical(b) : (a ?? b)?.kind === "null") continue;
    const like = likeness(a, b, `${attribute}.${key}`);
    if (!like) return undefined;
    first ??= like;
  }
  return first;
}

function roundingOf(before: string, after: string): string | undefined {
  if (before === after || !DECIMAL.test(before) || !DECIMAL.test(after)) return undefined;
  const [a, b] = [Number(before), Number(after)];
  if (/e/i.test(before) !== /e/i.test(after) && a === b) return "exponent form";
  // Long placeholders differ only in their last digits, whatever they stand for.
  if (plainNumber(before) === plainNumber(after) || (isPlaceholder(before) && isPlaceholder(after))) return undefined;
  if (a === b) return "rounding to a 64-bit float";
  const fractional = !Number.isInteger(a) || !Number.isInteger(b);
  return fractional && Math.fround(a) === Math.fround(b) ? "rounding to a 32-bit float" : undefined;
}

function isMaskOf(before: Value, after: Value, attribute: string): boolean {
  const [mask, real] = isMask(after.text) && !isCensored(after.text) ? [after, before] : [before, after];
  if (mask.kind !== "string" || real.text === "" || real.kind === "null" || isMask(real.text)) return false;
  if (!isMask(mask.text)) return hidesPartOf(mask.text, real.text);
  // A reporter who types over one side types over the other too.
  if (real.kind === "string" && isCensored(real.text)) return false;
  if (isSecretName(attribute) || real.kind === "sensitive") return true;
  return /[*•●]/.test(mask.text) && (MAY_HOLD_SECRET.test(attribute) || isCredentialPlaceholder(real.text));
}

/** Such as a URL with stars for its password. */
function hidesPartOf(masked: string, real: string): boolean {
  const parts = masked.split(/\*{3,}/);
  return parts.length === 2 && !real.includes("***") && real.startsWith(parts[0]) && real.endsWith(parts[1]);
}
