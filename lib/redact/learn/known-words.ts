import { isHarmlessWord } from "../strict/vocabulary";
import { isCommonWord } from "./common-words";
import { isVendorName } from "./vendors";

/** The words and numbers of a name in camel case or any other. */
export const WORD_PARTS = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

export function wordsOf(name: string): string[] {
  return name.match(WORD_PARTS) ?? [];
}

/** A word that some API, message or vendor uses, and so nothing that a person or a generator made up. */
export function isKnownWord(word: string): boolean {
  return isCommonWord(word) || isVendorName(word) || isHarmlessWord(word.toLowerCase());
}

/** The words of three letters or more that nothing knows. */
export function strangeWords(value: string): string[] {
  return wordsOf(value).filter((word) => word.length >= 3 && !/\d/.test(word) && !isKnownWord(word));
}

/** How much of a text is known words. Shorter ones than four letters turn up in random text by chance. */
export function knownShare(text: string): number {
  const known = wordsOf(text).filter((word) => word.length >= 4 && isKnownWord(word));
  return known.join("").length / text.length;
}

/** A member of an enumeration, as in `SERVICE_PRINCIPAL`. */
export function isConstant(value: string): boolean {
  return /^[A-Z]+(?:_[A-Z]+)+$/.test(value) && strangeWords(value).length === 0;
}
