// What a placeholder looks like. This file sees no raw text, so the analysis may import it.

const COUNTER = "[1-9]\\d{0,8}";
export const CREDENTIAL_SOURCE = `REDACTED-(?:token|password|key|cookie|signature|secret|hash|blob|encoded)-${COUNTER}`;
const UUID = "aaaaaaaa-0000-4000-8000-\\d{12}";
const OPAQUE_ID = "a{8}\\d{8,248}|a{4}\\d{4,11}";
/** A 9, enough zeros that a real id hardly ever fits, and the counter. */
const NUMBER = "90{4,30}\\d{1,6}|9000\\d{1,4}|900\\d{1,3}";
const DOMAIN = `(?:user${COUNTER}@)?(?:host${COUNTER}\\.){0,20}domain${COUNTER}\\.example`;
const NAMED = `(?:account|org|user|bucket|id|host|custom|word)${COUNTER}|word0`;
const IPV4 = "(?:24\\d|25[0-4])(?:\\.\\d{1,3}){3}";
const IPV6 = "2001:0?db8(?::[0-9a-f]{0,4}){2,7}";

const ANY = [CREDENTIAL_SOURCE, UUID, OPAQUE_ID, DOMAIN, NAMED, IPV4, IPV6, NUMBER].join("|");

/** Every placeholder that stands as a word of its own. The pattern is global: use `matchAll` or `replace`. */
export const PLACEHOLDER = new RegExp(`(?<![a-z0-9])(?:${ANY})(?![a-z0-9])`, "gi");

/** The same without the word boundaries, for a placeholder that took the place of part of a word. */
export const PLACEHOLDER_SOURCE = `(?:${ANY})(?!\\d)`;

const WHOLE = new RegExp(`^(?:${ANY})$`, "i");
const WHOLE_CREDENTIAL = new RegExp(`^${CREDENTIAL_SOURCE}$`);

export function isPlaceholder(text: string): boolean {
  return WHOLE.test(text);
}

export function isCredentialPlaceholder(text: string): boolean {
  return WHOLE_CREDENTIAL.test(text);
}

/** The placeholders in a text that each stand for one word. */
export function hiddenWordsIn(text: string): string[] {
  return text.match(PLACEHOLDER)?.filter((found) => /^word/i.test(found)) ?? [];
}

/** It stands for a digest or a hashed password. */
export function isHashPlaceholder(text: string): boolean {
  return text.startsWith("REDACTED-hash-") && isCredentialPlaceholder(text);
}

// Wider than the placeholders themselves: to skip a number needlessly costs nothing, to reuse one misleads.
const LIKE_A_PLACEHOLDER =
  /redacted-[a-z]{1,12}-\d+|a{8}-0000-4000-8000-\d{12}|(?:a{8}|a{4}|account|org|user|bucket|id|host|domain|custom|word)\d{1,250}|(?<!\d)(?:900\d{1,40}|2[45]\d(?:\.\d{1,3}){3}|2001:0?db8(?::[\da-f]{0,4}){2,7})/gi;

/** Whatever in the text a new placeholder must not be equal to, in lower case. */
export function takenBy(text: string): string[] {
  return text.match(LIKE_A_PLACEHOLDER)?.map((found) => found.toLowerCase()) ?? [];
}

/** The same length, with NULs for placeholders, so that no pattern takes one for a value or a part of one. */
export function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, (found) => "\0".repeat(found.length));
}

/** Placeholders that hardly any log holds by chance. */
export const TELLING_PLACEHOLDER =
  /REDACTED-[a-z]+-\d|\b(?:word|custom)\d|\bdomain\d+\.example|aaaaaaaa-0000-4000-8000-/;

/** What is the same in every placeholder of a long id: all between its first letters and its counter. */
export const ID_PADDING = /^(a{4})a{4}(?:-0000-4000-8000-)?0+(?=\d{4})/i;

/** The start of a placeholder for an object's id. */
export const STANDS_FOR_ID = /^(?:a{4}|id\d|9)/i;
