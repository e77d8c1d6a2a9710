import type { Sought } from "../claim";
import { isCredential } from "../kinds";

// The final check must not inherit a mistake of the rewriter, so it shares none of its search, and works the other way
// round: it spells each value out, where the rewriter decodes the text.

/** A way in which a value may show in a text. */
export interface Trace {
  text: string;
  /** What it may not touch on either side, if it is to count. */
  apart: "nothing" | "word";
  isExactCase?: boolean;
}

const PIECE = 12;
const PIECE_STEP = 4;
const LONGEST_IN_PIECES = 16_384;
/** Enough to tell a long value by. */
const LONGEST_TRACE = 2000;
const XML: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const PLENTIFUL = new Set(["object-id", "signature", "hash", "public-address", "private-address"]);

export function isCheckedInPieces({ kind, value, reach }: Sought): boolean {
  return reach === "anywhere" && isCredential(kind) && !PLENTIFUL.has(kind) && value.length <= LONGEST_IN_PIECES;
}

export function tracesOf(entry: Sought): Trace[] {
  const { kind, value, reach } = entry;
  const apart = reach === "anywhere" && value.length >= 7 ? "nothing" : "word";
  const traces: Trace[] = escapedForms(value).map((text) => ({ text, apart }));
  if (apart === "nothing" && (kind === "custom" || isCheckedInPieces(entry))) traces.push(...encodedForms(value));
  if (isCheckedInPieces(entry)) for (const text of randomPieces(value)) traces.push({ text, apart: "nothing" });
  return traces;
}

function escapedForms(whole: string): string[] {
  const value = whole.slice(0, LONGEST_TRACE).replace(/[\uD800-\uDFFF]/gu, "\uFFFD");
  if (/^[\w.-]*$/.test(value)) return [value];
  const json = (text: string): string => JSON.stringify(text).slice(1, -1);
  const xml = value.replace(/[&<>"]/g, (sign) => XML[sign]);
  return [...new Set([value, encodeURIComponent(value), xml, json(value), json(json(value)), json(json(json(value)))])];
}

function encodedForms(value: string): Trace[] {
  const bytes = [...new TextEncoder().encode(value.slice(-48))];
  const hex = bytes.map((byte) => (byte + 256).toString(16).slice(1)).join("");
  const base64 = [0, 1, 2].map((filler) => {
    const text = btoa(String.fromCharCode(...new Array(filler).fill(0), ...bytes));
    // The characters at either end also depend on the value's neighbours.
    return text.slice(filler && filler + 1).replace(/.=+$/, "");
  });
  return [
    { text: hex, apart: "nothing" },
    ...base64.map((text): Trace => ({ text, apart: "nothing", isExactCase: true })),
  ];
}

function randomPieces(value: string): string[] {
  const pieces: string[] = [];
  for (const run of value.match(/[A-Za-z\d-]{12,}/g) ?? []) {
    for (let from = 0; from + PIECE <= run.length; from += PIECE_STEP) {
      const piece = run.slice(from, from + PIECE);
      const changes = piece.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])/g)?.length ?? 0;
      if (changes >= 3 && /\d[A-Za-z]|[A-Za-z]\d/.test(piece)) pieces.push(piece);
    }
  }
  return pieces;
}
