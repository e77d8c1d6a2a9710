import { isLower, isUpper } from "../../text/bytes";
import { type Characters, isItself } from "./characters";
import { folded } from "./runs";

/** `odd` is a mixture other than the one in which the value was first seen. */
export const CASINGS = ["lower", "upper", "capital", "odd"] as const;
export type Casing = (typeof CASINGS)[number];

const LOWER = 0;
const UPPER = 1;
const HAS_LOWER = 1;
const HAS_UPPER = 2;
const HAS_ESCAPE = 4;
const CASES = new Uint8Array(256).map((_, byte) => {
  if (!isItself(byte)) return HAS_ESCAPE;
  return isUpper(byte) ? HAS_UPPER : Number(isLower(byte));
});

/** 0 for lower case, 1 for upper case, and for a mixture a hash of where its capitals stand. */
export function capitalsOf(characters: Characters, from: number, to: number): number {
  const { bytes } = characters;
  let cases = 0;
  for (let at = from; at < to; at++) cases |= CASES[bytes[at]];
  if (cases <= HAS_LOWER) return LOWER;
  return cases === HAS_UPPER ? UPPER : capitalsOfMixture(characters, from, to);
}

function capitalsOfMixture(characters: Characters, from: number, to: number): number {
  let hash = 0;
  let cases = 0;
  for (let at = from; at < to; at = characters.end) {
    const code = characters.read(at);
    const letter = folded(code);
    if (letter === 0) continue;
    const own = code < 128 ? CASES[code] : letter === code ? HAS_LOWER : HAS_UPPER;
    cases |= own;
    hash = (Math.imul(hash, 31) + (own === HAS_UPPER ? 2 : 1)) | 0;
  }
  if (cases <= HAS_LOWER) return LOWER;
  return cases === HAS_UPPER ? UPPER : hash | 2;
}

/** Both are results of `capitalsOf`. */
export function casingOf(seen: number, first: number): Casing {
  if (seen === LOWER || seen === UPPER) return CASINGS[seen];
  return first === seen || first === LOWER || first === UPPER ? "capital" : "odd";
}

export function casingOfText(text: string): Casing {
  if (text === text.toLowerCase()) return "lower";
  return text === text.toUpperCase() ? "upper" : "capital";
}

/** Two spellings that differ only in case get placeholders that do, because many a false diff is just that. */
export function inCasing(placeholder: string, casing: Casing): string {
  switch (casing) {
    case "lower":
      return placeholder;
    case "upper":
      return placeholder.toUpperCase();
    case "capital":
      return placeholder.charAt(0).toUpperCase() + placeholder.slice(1);
    case "odd":
      return placeholder.charAt(0) + placeholder.slice(1).toUpperCase();
  }
}
