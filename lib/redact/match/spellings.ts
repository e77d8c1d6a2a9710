import { isCredential } from "../kinds";
import type { Kind } from "../sighting";
import { encode, isAscii } from "./bytes";
import { type Edges, edgesOf } from "./edges";
import { plainForm } from "./unescape";

/** How a value is written at one place, which decides how its placeholder is written there. */
export const FORMS = ["plain", "exponent", "dashed", "base64", "hex", "piece"] as const;
export type Form = (typeof FORMS)[number];

export interface Spelling {
  text: string;
  form: Form;
  edges: Edges;
}

/** A shorter value would be found in base64 by chance. */
const SHORTEST_ENCODED = 6;
/** An encoded run goes whole, so it is enough to know a value's end. */
const ENCODED_BYTES = 48;
const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A log can hold millions of these, and each is the work of a machine that does not go on to encode it. */
export function isPlentiful(kind: Kind): boolean {
  return kind === "object-id" || kind === "signature" || kind === "hash" || kind.endsWith("-address");
}

/** Go prints a JSON number that it has read into a float like this: 12765039 as `1.2765039e+07`. */
export function exponentForm(digits: string): string {
  const fraction = digits.slice(1).replace(/0+$/, "");
  return `${digits[0]}${fraction && "."}${fraction}e+${String(digits.length - 1).padStart(2, "0")}`;
}

/** What to look for. Letter case and escapes need no spellings of their own: the search sees through them. */
export function spellingsOf(kind: Kind, value: string): Spelling[] {
  const spellings: Spelling[] = literalForms(value).map((text) => ({ text, form: "plain", edges: edgesOf(text) }));
  const also = (text: string, form: Form, edges: Edges): number => spellings.push({ text, form, edges });
  if (/^[1-9]\d{5,20}$/.test(value)) {
    for (const text of exponentForms(value)) also(text, "exponent", "digits");
  }
  if (kind.endsWith("-address") && !value.includes(":")) also(value.replaceAll(".", "-"), "dashed", "digits");
  if (isPlentiful(kind) || kind === "name" || value.length < SHORTEST_ENCODED) return spellings;

  const bytes = encode(value.slice(-ENCODED_BYTES));
  for (const text of base64Forms(bytes)) also(text, "base64", "anything");
  also(Array.from(bytes, (byte) => HEX_BYTES[byte]).join(""), "hex", "anything");
  if (isCredential(kind) && value.length <= ENCODED_BYTES) also(bytes.join(" "), "plain", "digits");
  return spellings;
}

function literalForms(value: string): string[] {
  if (/^[\w.@:/=-]*$/.test(value)) return [value];
  const cases = isAscii(value) ? [value] : [value, value.toLowerCase(), value.toUpperCase()];
  const forms = cases.flatMap((text) => [text, text.replaceAll(" ", "+")]).flatMap((text) => [text, plainForm(text)]);
  return [...new Set(forms)];
}

function exponentForms(digits: string): Set<string> {
  const rounded = Number(digits).toExponential();
  return new Set([exponentForm(digits), rounded.replace(/\+(\d)$/, "+0$1")]);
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
