import { encode } from "../../text/bytes";
import type { Sought } from "../claim";
import { isCredential, isPlentiful } from "../kinds";
import { CASINGS, type Casing } from "./casing";

/** How a value is written at one place, which decides how its placeholder is written there. */
export const FORMS = ["plain", "exponent", "dashed", "encoded", "piece"] as const;
export type Form = (typeof FORMS)[number];

/** A form and a casing as one number below 32, for rows of numbers. */
export function packSpelling(form: Form, casing: Casing): number {
  return FORMS.indexOf(form) * CASINGS.length + CASINGS.indexOf(casing);
}

export function formIn(spelling: number): Form {
  return FORMS[Math.floor(spelling / CASINGS.length)];
}

export function casingIn(spelling: number): Casing {
  return CASINGS[spelling % CASINGS.length];
}

export interface Range {
  from: number;
  to: number;
}

/** By start, the longest first. */
export function byPosition(a: Range, b: Range): number {
  return a.from - b.from || b.to - a.to;
}

/** A range of bytes that holds an entry's value. */
export interface Match extends Range {
  entry: number;
  form: Form;
  casing: Casing;
  /** It was placed here, so it counts whatever the entry's reach. */
  isPlaced: boolean;
  /** A later piece of a cut value. */
  isRest: boolean;
}

/** One that a search found. A log has millions, which are quickest if all have one shape. */
export function matchOf(from: number, to: number, entry: number, form: Form, casing: Casing): Match {
  return { from, to, entry, form, casing, isPlaced: false, isRest: false };
}

export interface Spelling {
  text: string;
  form: Form;
}

/** A shorter value would be found inside words and base64 by chance. */
export const SHORTEST_INSIDE = 7;
/** An encoded run goes whole, so it is enough to know a value's end. */
const ENCODED_BYTES = 48;
/** A longer credential is a whole document, and its pieces would be ids and hashes that are harmless elsewhere. */
const LONGEST_IN_PIECES = 16_384;

/** Go prints a JSON number that it has read into a float like this: 12765039 as `1.2765039e+07`. */
export function exponentForm(digits: string): string {
  const fraction = digits.slice(1).replace(/0+$/, "");
  return `${digits[0]}${fraction && "."}${fraction}e+${String(digits.length - 1).padStart(2, "0")}`;
}

/** What to look for as whole words. Letter case and escapes need no spellings: the search sees through them. */
export function wordSpellings({ kind, value }: Sought): Spelling[] {
  const spellings: Spelling[] = [{ text: value, form: "plain" }];
  if (/^[1-9]\d{6,20}$/.test(value)) {
    const rounded = Number(value).toExponential();
    for (const text of new Set([exponentForm(value), rounded.replace(/\+(\d)$/, "+0$1")])) {
      spellings.push({ text, form: "exponent" });
    }
  }
  if (kind.endsWith("-address") && !value.includes(":")) {
    spellings.push({ text: value.replaceAll(".", "-"), form: "dashed" });
  }
  return spellings;
}

/** What to look for inside other text. Any long enough stretch of a `piece` counts. */
export function innerSpellings({ kind, value, reach }: Sought): Spelling[] {
  if (reach !== "anywhere" || value.length < SHORTEST_INSIDE) return [];
  const inPieces = isCredential(kind) && !isPlentiful(kind) && value.length <= LONGEST_IN_PIECES;
  const own: Spelling = { text: value, form: inPieces ? "piece" : "plain" };
  if (!inPieces && kind !== "custom") return [own];
  const bytes = encode(value.slice(-ENCODED_BYTES));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return [own, ...[hex, ...base64Forms(bytes)].map((text): Spelling => ({ text, form: "encoded" }))];
}

/** The characters that depend on these bytes alone, for each of the three ways that they can lie in a longer text. */
function base64Forms(bytes: Uint8Array): Set<string> {
  const binary = String.fromCharCode(...bytes);
  const forms = [0, 1, 2].map((shift) => {
    const text = btoa("\0".repeat(shift) + binary);
    return text.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3));
  });
  return new Set(forms.flatMap((text) => [text, text.replaceAll("+", "-").replaceAll("/", "_")]));
}
