import { viewOf } from "../../text/bytes";
import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { type Checklist, EXACT_CASE, folded, HASHED, MULTIPLIER, SHORTEST, slotOf, WHOLE_WORD } from "./checklist";
import { IN_WORD, LONG, nextOpening, nextWord, opensLong, opensShort } from "./openings";

export interface Hit {
  entry: number;
  offset: number;
}

const PLACEHOLDERS = new RegExp(PLACEHOLDER_SOURCE, "gi");
/** No placeholder is longer. */
const AROUND = 300;
const decoder = new TextDecoder();

/** Whether an entry is sought. */
type Wanted = (entry: number) => boolean;

/** A trace of a value in the text, at or near the first. */
export function findLeak(list: Checklist, text: Uint8Array, isWanted: Wanted = () => true): Hit | undefined {
  if (list.entries.length === 0) return undefined;
  const view = viewOf(text);
  const { openings } = list;
  for (let at = nextOpening(openings, view, 0); at >= 0; at = nextOpening(openings, view, at + 4)) {
    for (let from = Math.max(at - 3, 0); from <= at + 3; from++) {
      const isLong = from <= at && opensLong(openings, view, from);
      if (!isLong && !(from >= at - 1 && opensShort(openings, view, from))) continue;
      const hit = hitAt(list, text, from, isLong ? HASHED : LONG - 1, isWanted);
      if (hit) return hit;
    }
  }
  for (let at = nextWord(openings, text, view, 0); at >= 0; at = nextWord(openings, text, view, at)) {
    const hit = hitAt(list, text, at, LONG - 1, isWanted);
    if (hit) return hit;
    while (IN_WORD[text[at]]) at++;
  }
  for (let from = Math.max(text.length - LONG - 1, 0); from + SHORTEST <= text.length; from++) {
    const hit = hitAt(list, text, from, HASHED, isWanted);
    if (hit) return hit;
  }
  return undefined;
}

function hitAt(list: Checklist, text: Uint8Array, offset: number, longest: number, isWanted: Wanted): Hit | undefined {
  let hash = 0;
  for (let length = 1; length <= longest && offset + length <= text.length; length++) {
    hash = (Math.imul(hash, MULTIPLIER) + folded(text[offset + length - 1])) | 0;
    if ((list.lengths & (1 << (length - 1))) === 0) continue;
    for (let link = list.heads[slotOf(list.heads, hash)]; link > 0; link = list.next[link - 1]) {
      if (list.hashes[link - 1] !== hash || !showsAt(list, link - 1, text, offset)) continue;
      if (isWanted(list.entries[link - 1])) return { entry: list.entries[link - 1], offset };
    }
  }
  return undefined;
}

function showsAt(list: Checklist, trace: number, text: Uint8Array, from: number): boolean {
  const start = list.starts[trace];
  const to = from + list.starts[trace + 1] - start;
  const flags = list.flags[trace];
  for (let at = from; at < to; at++) {
    const wanted = list.bytes[start + at - from];
    const seen = text[at];
    if (wanted !== seen && (flags & EXACT_CASE || !isLetter(seen) || folded(wanted) !== folded(seen))) return false;
  }
  if (flags & WHOLE_WORD && (IN_WORD[text[from - 1]] || IN_WORD[text[to]])) return false;
  const around = [
    text.subarray(Math.max(from - AROUND, 0), from),
    text.subarray(from, to),
    text.subarray(to, to + AROUND),
  ].map((part) => decoder.decode(part).toLowerCase()) as Around;
  return !(flags & WHOLE_WORD && isPartOfMore(around)) && !liesInPlaceholder(around);
}

type Around = [before: string, inside: string, after: string];

function isLetter(byte: number): boolean {
  return folded(byte) >= 97 && folded(byte) <= 122;
}

/** It only seems to stand apart: it is the rest of an escape or a decimal, or an escaped letter is next to it. */
function isPartOfMore([before, inside, after]: Around): boolean {
  if (/(?:[\\%[&#]|&#\w+;)$/.test(before) || /^(?:%(?:25)*[3-7c-f]|\\+[ux]|&#)/.test(after)) return true;
  return /^\d/.test(inside) && /\d\.$/.test(before);
}

/** A value such as `example` or `token` shows in placeholders, which is no leak. One that only looks like one is. */
function liesInPlaceholder([before, inside, after]: Around): boolean {
  for (const { 0: found, index } of (before + inside + after).matchAll(PLACEHOLDERS)) {
    const [from, to] = [index - before.length, index + found.length - before.length];
    if (from <= 0 && to >= inside.length && found.length > inside.length) return true;
  }
  return false;
}
