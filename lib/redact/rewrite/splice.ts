import { oncePer } from "../../base/once";
import { decode, encode, isDigit, NEWLINE, PERCENT, QUOTE, RETURN, viewOf } from "../../text/bytes";
import { inCasing } from "./casing";
import { type Edit, findEdits } from "./edits";
import { fateOf, placeholderOf, type Replacements } from "./replacements";
import { exponentForm } from "./spellings";

/** For each byte, what it means for an edit that holds it. Most edits hold nothing that needs care. */
const [NO_NUMBER, PERCENT_SIGN, LINE_END] = [1, 2, 4];
const HOLDS = new Uint8Array(256).map((_, byte) => (/[\d.e+-]/i.test(String.fromCharCode(byte)) ? 0 : NO_NUMBER));
HOLDS[PERCENT] |= PERCENT_SIGN;
HOLDS[NEWLINE] |= LINE_END;
const NUMBER = /^-?\d{1,40}(?:\.\d{1,40})?(?:e[+-]?\d{1,3})?$/i;
/** The key's closing quote, and what may lie between it and a number: spaces, or the start of a list of numbers. */
const AFTER_KEY = /(?<!\\)(\\{0,15}"): *(?:\[(?:\s*-?[\d.]+,)*\s*)?$/;
const LONGEST_LIST = 2000;
const JSON_NUMBER = /^\d+(?:\.\d+)?(?:e\+\d+)?$/;

/** What takes an edit's place, or undefined if that is its placeholder as it is. */
function specialText(replacements: Replacements, bytes: Uint8Array, edit: Edit): string | undefined {
  let holds = 0;
  for (let at = edit.from; at < edit.to; at++) holds |= HOLDS[bytes[at]];
  const mayBeNumber = !(holds & NO_NUMBER) && bytes[edit.from - 1] !== QUOTE;
  if (holds <= NO_NUMBER && !mayBeNumber && edit.form === "plain" && edit.casing === "lower" && !edit.isRest) {
    return undefined;
  }
  let text = edit.isRest ? "" : spelledPlaceholder(replacements, edit);
  if (holds & PERCENT_SIGN) text = escapedAlike(text, bytes, edit);
  if (mayBeNumber && !edit.isRest) text = quotedIfNumber(text, bytes, edit);
  return holds & LINE_END ? text + lineEndsIn(bytes, edit) : text;
}

function spelledPlaceholder(replacements: Replacements, { entry, form, casing }: Edit): string {
  if (form === "encoded") return `REDACTED-encoded-${replacements.firstEncoded + entry}`;
  const placeholder = placeholderOf(replacements, entry);
  if (fateOf(replacements, entry) === "credential") return placeholder;
  if (form === "exponent" && isDigit(placeholder.charCodeAt(0))) return exponentForm(placeholder);
  return form === "dashed" ? placeholder.replaceAll(".", "-") : inCasing(placeholder, casing);
}

/** An address in a URL keeps the escapes of its signs. */
function escapedAlike(text: string, bytes: Uint8Array, { from, to }: Edit): string {
  return text.replace(
    /[@:]/g,
    (sign) => decode(bytes, from, to).match(sign === "@" ? /%(?:25)*40/ : /%(?:25)*3a/i)?.[0] ?? sign,
  );
}

/** A word in place of a JSON number needs quotes, escaped as deeply as those of its key. */
function quotedIfNumber(text: string, bytes: Uint8Array, { from, to }: Edit): string {
  if (
    JSON_NUMBER.test(text) ||
    !NUMBER.test(decode(bytes, from, to)) ||
    !/^(?:[\s,}\]\\]|$)/.test(decode(bytes, to, to + 1))
  )
    return text;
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
  const { starts } = replacements.placeholders;
  const texts = edits.map((edit) => specialText(replacements, bytes, edit));
  let length = to - from;
  for (let index = 0; index < edits.length; index++) {
    const { entry, from, to } = edits[index];
    length += (texts[index]?.length ?? starts[entry + 1] - starts[entry]) - (to - from);
  }
  const result = new Uint8Array(length);
  const [source, placeholders, target] = [bytes, encodedOnce(replacements.placeholders), result].map(viewOf);
  let read = from;
  let written = 0;
  for (let index = 0; index < edits.length; index++) {
    const { entry, from, to } = edits[index];
    const text = texts[index];
    written = copy(source, read, from, target, written);
    if (text === undefined) written = copy(placeholders, starts[entry], starts[entry + 1], target, written);
    else for (let at = 0; at < text.length; at++) result[written++] = text.charCodeAt(at);
    read = to;
  }
  result.set(bytes.subarray(read, to), written);
  return result;
}

/** Placeholders are ASCII, so their offsets hold for bytes too. */
const encodedOnce = oncePer(({ text }: Replacements["placeholders"]) => encode(text));

/** Quicker than `set` for the few dozen bytes between two edits. Gives where the copy ends. */
function copy(source: DataView, from: number, to: number, target: DataView, start: number): number {
  const shift = start - from;
  let at = from;
  for (; at + 4 <= to; at += 4) target.setInt32(at + shift, source.getInt32(at, true), true);
  for (; at < to; at++) target.setUint8(at + shift, source.getUint8(at));
  return to + shift;
}

/** For a text that is no part of an input, such as a file's name. */
export function rewriteText(replacements: Replacements, text: string): string {
  const bytes = encode(text);
  return decode(applyEdits(replacements, bytes, findEdits(replacements, bytes)));
}
