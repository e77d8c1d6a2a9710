import type { Redaction } from "../redact/redaction";
import { findEdits } from "../redact/rewrite/edits";
import { fateOf } from "../redact/rewrite/replacements";
import { DEFAULT_SETTINGS } from "../redact/settings";
import { decode, encode } from "../text/bytes";
import { collect } from "./exports";
import { type OpenOptions, openTexts } from "./open";

/** For tests of credentials and identifiers, whose other words are beside the point. */
export const NAMES_STAY: OpenOptions = { settings: { ...DEFAULT_SETTINGS, kinds: { name: false } } };

const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export async function redactionOf(texts: string | readonly string[], options?: OpenOptions): Promise<Redaction> {
  const { redaction } = await openTexts([texts].flat(), options);
  if (!redaction) throw new Error("The session was opened without a redaction.");
  return redaction;
}

/** One input as it would be exported, so after the final check. */
export async function outputOf(redaction: Redaction, input = 0): Promise<string> {
  return decode(await collect(redaction.checkedBytes(input)));
}

export async function redacted(text: string, options?: OpenOptions): Promise<string> {
  return outputOf(await redactionOf(text, options));
}

export function unmarked(marked: string): string {
  return marked.replace(/[«»‹›]/g, "");
}

/**
 * Takes a text in which «credentials» and ‹identifiers› are marked, and gives it back with the marks around what the
 * redaction replaces. So a test states both what goes and that everything else stays.
 */
export async function remarked(marked: string, options?: OpenOptions): Promise<string> {
  const text = unmarked(marked);
  const { replacements } = await redactionOf(text, options);
  const bytes = encode(text);
  let result = "";
  let at = 0;
  for (const { from, to, entry } of findEdits(replacements, bytes, { input: 0, firstLine: 1, endLine: Infinity })) {
    const [open, close] = ["identifier", "word"].includes(fateOf(replacements, entry)) ? "‹›" : "«»";
    result += decode(bytes, at, from) + open + decode(bytes, from, to) + close;
    at = to;
  }
  return (result + decode(bytes, at)).replace(/»«|›‹/g, "");
}

/** Random-looking and the same on every run. Made here so that no scanner takes a test's token for a real one. */
export function madeUp(length: number, seed = 1, alphabet = BASE62): string {
  let state = seed * 7919 + length;
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return alphabet[Math.floor((state / 2 ** 32) * alphabet.length)];
  }).join("");
}

export function madeUpHex(length: number, seed = 1): string {
  return madeUp(length, seed, "0123456789abcdef");
}

export function madeUpUuid(seed = 1): string {
  return madeUpHex(32, seed).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** A record of that provider. */
export function logged(provider: string, text: string): string {
  return `2025-03-04T09:10:11.123Z [DEBUG] provider.terraform-provider-${provider}_v1.2.3: ${text}\n`;
}
