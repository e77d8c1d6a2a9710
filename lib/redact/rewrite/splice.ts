import { decode, encode, isDigit, NEWLINE, PERCENT, QUOTE, RETURN } from "../../text/bytes";
import { inCasing } from "./casing";
import { type Edit, findEdits } from "./edits";
import { fateOf, placeholderOf, type Replacements } from "./replacements";
import { exponentForm } from "./spellings";

const MINUS = 45;
const NUMBER = /^-?\d{1,40}(?:\.\d{1,40})?(?:e[+-]?\d{1,3})?$/i;
/** The key's closing quote, and what may lie between it and a number: spaces, or the start of a list of numbers. */
const AFTER_KEY = /(?<!\\)(\\{0,15}"): *(?:\[(?:\s*-?[\d.]+,)*\s*)?$/;
const LONGEST_LIST = 2000;
const JSON_NUMBER = /^\d+(?:\.\d+)?(?:e\+\d+)?$/;

/** What takes an edit's place. */
function replacementFor(replacements: Replacements, bytes: Uint8Array, edit: Edit): string {
  const text = edit.isRest ? "" : quotedIfNumber(spelledPlaceholder(replacements, bytes, edit), bytes, edit);
  return text + lineEndsIn(bytes, edit);
}

function spelledPlaceholder(
  replacements: Replacements,
  bytes: Uint8Array,
  { entry, form, casing, from, to }: Edit,
): string {
  if (form === "encoded") return `REDACTED-encoded-${replacements.firstEncoded + entry}`;
  const placeholder = placeholderOf(replacements, entry);
  if (fateOf(replacements, entry) === "credential") return placeholder;
  if (form === "exponent" && isDigit(placeholder.charCodeAt(0))) return exponentForm(placeholder);
  if (form === "dashed") return placeholder.replaceAll(".", "-");
  const text = inCasing(placeholder, casing);
  if (!(text.includes("@") || text.includes(":")) || !bytes.subarray(from, to).includes(PERCENT)) return text;
  const original = decode(bytes, from, to);
  return text.replace(/[@:]/g, (sign) => original.match(sign === "@" ? /%(?:25)*40/ : /%(?:25)*3a/i)?.[0] ?? sign);
}

/** A word in place of a JSON number needs quotes, escaped as deeply as those of its key. */
function quotedIfNumber(text: string, bytes: Uint8Array, { from, to }: Edit): string {
  if ((!isDigit(bytes[from]) && bytes[from] !== MINUS) || bytes[from - 1] === QUOTE || JSON_NUMBER.test(text))
    return text;
  if (!NUMBER.test(decode(bytes, from, to)) || !/^(?:[\s,}\]\\]|$)/.test(decode(bytes, to, to + 1))) return text;
  const quote = AFTER_KEY.exec(decode(bytes, Math.max(from - LONGEST_LIST, 0), from))?.[1] ?? "";
  return quote + text + quote;
}

/** Whatever is replaced, line N stays line N. */
function lineEndsIn(bytes: Uint8Array, { from, to }: Edit): string {
  let ends = "";
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) ends += bytes[at - 1] === RETURN ? "\r\n" : "\n";
  return ends;
}

/** The bytes from `from` to `to` with the edits made, all of which must lie in that range. */
export function applyEdits(
  replacements: Replacements,
  bytes: Uint8Array,
  edits: readonly Edit[],
  from = 0,
  to: number = bytes.length,
): Uint8Array {
  const texts = edits.map((edit) => replacementFor(replacements, bytes, edit));
  const growth = edits.reduce((sum, edit, index) => sum + texts[index].length - (edit.to - edit.from), 0);
  const result = new Uint8Array(to - from + growth);
  let read = from;
  let written = 0;
  for (const [index, edit] of edits.entries()) {
    result.set(bytes.subarray(read, edit.from), written);
    written += edit.from - read;
    const text = texts[index];
    // Placeholders are ASCII.
    for (let at = 0; at < text.length; at++) result[written++] = text.charCodeAt(at);
    read = edit.to;
  }
  result.set(bytes.subarray(read, to), written);
  return result;
}

/** For a text that is no part of an input, such as a file's name. */
export function rewriteText(replacements: Replacements, text: string): string {
  const bytes = encode(text);
  return decode(applyEdits(replacements, bytes, findEdits(replacements, bytes)));
}
