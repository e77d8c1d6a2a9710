import { isLower, isUpper } from "../../text/bytes";
import type { Characters } from "./characters";
import { folded } from "./runs";

/** `odd` is a mixture other than the one in which the value was first seen. */
export const CASINGS = ["lower", "upper", "capital", "odd"] as const;
export type Casing = (typeof CASINGS)[number];

const LOWER = 0;
const UPPER = 1;
const IS_LOWER_OR_SIGN = new Uint8Array(256).map((_, byte) => Number(/[a-z\d ._:/@-]/.test(String.fromCharCode(byte))));

/** 0 for lower case, 1 for upper case, and for a mixture a hash of where its capitals stand. */
export function capitalsOf(characters: Characters, from: number, to: number): number {
  const { bytes } = characters;
  let plain = from;
  while (plain < to && IS_LOWER_OR_SIGN[bytes[plain]] === 1) plain++;
  if (plain === to) return LOWER;
  let hash = 0;
  let hasUpper = false;
  let hasLower = false;
  for (let at = from; at < to; at = characters.end) {
    const code = characters.read(at);
    const letter = folded(code);
    if (letter === 0) continue;
    const upper = isUpper(code) || (code > 127 && letter !== code);
    hasUpper ||= upper;
    hasLower ||= isLower(code) || (code > 127 && !upper);
    hash = (Math.imul(hash, 31) + (upper ? 2 : 1)) | 0;
  }
  if (!hasUpper) return LOWER;
  return hasLower ? hash | 2 : UPPER;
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
