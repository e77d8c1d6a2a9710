import { lastAtMost } from "../../base/sorted";
import { isCredential } from "../kinds";
import type { Kind } from "../sighting";
import { BACKSLASH, isAlphanumeric, isContinuation, PERCENT } from "./bytes";
import { type Casing, casingOf } from "./casing";
import { afterBackslashes, EDGES, type Edges, fitsEdges } from "./edges";
import type { Filter } from "./filter";
import { findNeedles, indexNeedles, isSpelledAlike, type NeedleIndex } from "./needles";
import { findPieces, indexPieces, type PieceIndex } from "./pieces";
import { FORMS, type Form, isPlentiful, spellingsOf } from "./spellings";
import { escapeContexts, escapedStretches } from "./unescape";

export interface Sought {
  entry: number;
  kind: Kind;
  value: string;
  /** Only as it is written and only between these, instead of in every spelling. */
  edges?: Edges;
}

/** Values made ready to be found. Typed arrays only, so that it is cheap to send to a worker. */
export interface Search {
  needles: NeedleIndex;
  /** For each needle: its entry, and its indices in `FORMS` and `EDGES`. */
  entries: Int32Array;
  forms: Uint8Array;
  edges: Uint8Array;
  escapes: Filter;
  pieces: PieceIndex;
}

/** A range of bytes that holds an entry's value. */
export interface Match {
  from: number;
  to: number;
  entry: number;
  form: Form;
  casing: Casing;
}

/** A match that is taken hides shorter ones at the same place; one that is only noted does not. */
export type Interest = "take" | "note" | "skip";

/** A longer credential is a whole document, and its pieces would be ids and hashes that are harmless elsewhere. */
const LONGEST_IN_PIECES = 16_384;
const BASE64_SIGNS = new Set([..."+/-_"].map((sign) => sign.charCodeAt(0)));

function goesInPieces(kind: Kind, value: string): boolean {
  return isCredential(kind) && !isPlentiful(kind) && value.length <= LONGEST_IN_PIECES;
}

export function prepareSearch(values: readonly Sought[]): Search {
  const texts: string[] = [];
  const entries: number[] = [];
  const forms: number[] = [];
  const edges: number[] = [];
  for (const { entry, kind, value, edges: only } of values) {
    for (const spelling of only ? [{ text: value, form: FORMS[0], edges: only }] : spellingsOf(kind, value)) {
      texts.push(spelling.text);
      entries.push(entry);
      forms.push(FORMS.indexOf(spelling.form));
      edges.push(EDGES.indexOf(spelling.edges));
    }
  }
  const needles = indexNeedles(texts);
  return {
    needles,
    entries: Int32Array.from(entries),
    forms: Uint8Array.from(forms),
    edges: Uint8Array.from(edges),
    escapes: escapeContexts(needles.pool),
    pieces: indexPieces(values.filter((it) => goesInPieces(it.kind, it.value)).map((it) => [it.entry, it.value])),
  };
}

export const NO_SEARCH = prepareSearch([]);

/** Where the wanted entries stand, in no particular order. Matches may overlap. */
export function findMatches(search: Search, text: Uint8Array, interest: (entry: number) => Interest): Match[] {
  const matches: Match[] = [];
  if (search.entries.length === 0) return matches;
  const { pool } = search.needles;
  let run = { from: 0, to: 0 };

  function take(needle: number, seen: Uint8Array, start: number, end: number, origins?: Uint32Array): boolean {
    const entry = search.entries[needle];
    const form = FORMS[search.forms[needle]];
    const wanted = interest(entry);
    if (wanted === "skip" || !fitsEdges(EDGES[search.edges[needle]], seen, start, end)) return false;
    if (form === "base64" && !isSpelledAlike(pool, needle, seen, start)) return false;
    let from = origins ? origins[start] : start;
    let to = origins ? origins[end] : end;
    // Without an escape in it, it was found in the text itself.
    if (origins && to - from === end - start) return wanted === "take";
    if (form === "base64" || form === "hex") {
      if (wanted === "note" || (from >= run.from && to <= run.to)) return false;
      run = encodedRun(text, from, to);
      ({ from, to } = run);
    }
    let casing = casingOf(seen, start, end);
    if (casing === "capital" && !isSpelledAlike(pool, needle, seen, start)) {
      if (casingOf(pool.bytes, pool.starts[needle], pool.starts[needle + 1]) === "capital") casing = "odd";
    }
    matches.push({ from, to: soundEnd(text, to), entry, form, casing });
    return wanted === "take";
  }

  findNeedles(search.needles, text, (needle, from, to) => take(needle, text, from, to));
  for (const { bytes, origins } of escapedStretches(text, search.escapes)) {
    findNeedles(search.needles, bytes, (needle, from, to) => take(needle, bytes, from, to, origins));
  }
  for (const { offset, from, to } of findPieces(search.pieces, text)) {
    const entry = search.pieces.entries[lastAtMost(search.pieces.starts, offset)];
    if (interest(entry) === "skip") continue;
    matches.push({ from: afterEscape(text, from), to, entry, form: "piece", casing: "lower" });
  }
  return matches;
}

/** Moves an end that would part a character, or the backslashes that stand for one. */
function soundEnd(text: Uint8Array, end: number): number {
  let to = end;
  while (isContinuation(text[to])) to++;
  if (text[to - 1] !== BACKSLASH || text[to] !== BACKSLASH) return to;
  let start = to;
  while (text[start - 1] === BACKSLASH) start--;
  // Each escaping doubles a backslash. What is over belongs to the quote that follows.
  return Math.max(to, start + 2 ** Math.floor(Math.log2(afterBackslashes(text, to) - start)));
}

/** Moves a start that lies inside `\n`, `\u003e` or `%20` to behind it. */
function afterEscape(text: Uint8Array, from: number): number {
  const first = Math.max(from - 5, 0);
  let sign = first;
  while (sign < from && text[sign] !== BACKSLASH && text[sign] !== PERCENT) sign++;
  if (sign === from) return from;
  const around = String.fromCharCode(...text.subarray(first, from + 5));
  for (const { 0: found, index } of around.matchAll(/\\(?:u[\da-f]{4}|[nrtbf/])|%[\da-f]{2}/gi)) {
    if (first + index < from && first + index + found.length > from) return first + index + found.length;
  }
  return from;
}

/** All the base64 or hex around a range, with its padding. */
function encodedRun(text: Uint8Array, start: number, end: number): { from: number; to: number } {
  const belongs = (byte: number): boolean => isAlphanumeric(byte) || BASE64_SIGNS.has(byte);
  let [from, to] = [start, end];
  while (belongs(text[from - 1])) from--;
  while (belongs(text[to])) to++;
  while (text[to] === 61) to++;
  while (text[to] === PERCENT && text[to + 1] === 51 && (text[to + 2] | 32) === 100) to += 3;
  return { from: Math.min(afterEscape(text, from), start), to };
}
