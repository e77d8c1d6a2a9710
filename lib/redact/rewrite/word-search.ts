import { BACKSLASH, DOT, encode, isAlphanumeric, isDigit } from "../../text/bytes";
import type { Sought } from "../claim";
import { capitalsOf, casingOf } from "./casing";
import { isEscapeLetter } from "./characters";
import { CHECK, FROM, HASH, RUN, Runs, TO } from "./runs";
import { type Signs, signsAround, withSigns } from "./signs";
import { byPosition, FORMS, type Match, matchOf, wordSpellings } from "./spellings";

/**
 * Values as sequences of runs. The hash of a sequence leads to a node, which has the needles that end there and says
 * how many runs to read for longer ones. Plain data, so that it is cheap to send to a worker.
 */
export interface WordIndex {
  /** An open hash table of rows: hash, check, first needle plus 1, runs to read. */
  nodes: Int32Array;
  /** Rows of entry, manner, capitals, next needle plus 1. */
  needles: Int32Array;
  signs: Map<number, Signs>;
  /** A bit for each value of one run, and for the first two runs of each longer one. It rules out nearly every place. */
  openings: Int32Array;
}

const ROW = 4;
/** A needle's manner is its index in `FORMS`, plus these if it has `signs` or is a phrase. */
const SIGNED = 8;
const PHRASE = 16;
const BITS_PER_OPENING = 32;
/** An id's first run is rare, so it needs no nodes for the runs after it. A longer text may start with "the". */
const FEW_RUNS = 6;

function chained(hash: number, gap: number, next: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(gap, 0xc2b2ae35) + next) | 0;
}

function bitOf({ length }: Int32Array, hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (Math.clz32(length) - 4);
}

/** The run after this one must have been read. */
function mayOpen(openings: Int32Array, rows: Int32Array, run: number): boolean {
  const alone = bitOf(openings, rows[run + HASH]);
  const paired = bitOf(openings, chained(rows[run + HASH], 0, rows[run + RUN + HASH]));
  return (((openings[alone >>> 5] >>> alone) | (openings[paired >>> 5] >>> paired)) & 1) === 1;
}

/** The row of this node, or the empty row where it would go. */
function rowOf(nodes: Int32Array, hash: number, check: number): number {
  const mask = nodes.length - 1;
  let row = (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (Math.clz32(mask) + 2)) * ROW;
  while (nodes[row + 3] !== 0 && (nodes[row] !== hash || nodes[row + 1] !== check)) row = (row + ROW) & mask;
  return row;
}

export function indexWords(values: readonly Sought[]): WordIndex {
  const rows: number[] = [];
  const needles: number[] = [];
  const signs = new Map<number, Signs>();
  const firsts: number[] = [];
  for (const sought of values) {
    for (const { text, form } of wordSpellings(sought)) {
      const runs = new Runs(encode(text));
      if (!runs.has(RUN)) continue;
      const from = runs.rows[RUN + FROM];
      let to = runs.rows[RUN + TO];
      let hash = runs.rows[RUN + HASH];
      let check = runs.rows[RUN + CHECK];
      const path = [hash, check];
      for (let run = 2 * RUN; runs.has(run); run += RUN) {
        const gap = runs.gapBefore(run);
        if (path.length === 2) firsts.push(chained(hash, 0, runs.rows[run + HASH]));
        hash = chained(hash, gap, runs.rows[run + HASH]);
        check = chained(check, gap, runs.rows[run + CHECK]);
        to = runs.rows[run + TO];
        path.push(hash, check);
      }
      const count = path.length / 2;
      if (count === 1) firsts.push(path[0]);
      const needle = needles.length / ROW;
      const isSparse = count <= FEW_RUNS && !sought.isPhrase;
      for (let run = 1; run < (isSparse ? Math.min(count, 2) : count); run++) {
        rows.push(path[2 * run - 2], path[2 * run - 1], 0, isSparse ? count : run + 1);
      }
      rows.push(path[2 * count - 2], path[2 * count - 1], needle + 1, count);
      const isSigned = from > 0 || to < runs.bytes.length;
      const manner = FORMS.indexOf(form) + (isSigned ? SIGNED : 0) + (sought.isPhrase ? PHRASE : 0);
      needles.push(sought.entry, manner, capitalsOf(runs.characters, from, to), 0);
      if (isSigned) signs.set(needle, signsAround(runs, from, to));
    }
  }
  const nodes = new Int32Array(2 ** Math.max(Math.ceil(Math.log2(rows.length * 1.5)), 12));
  for (let at = rows.length - ROW; at >= 0; at -= ROW) {
    const row = rowOf(nodes, rows[at], rows[at + 1]);
    nodes[row] = rows[at];
    nodes[row + 1] = rows[at + 1];
    nodes[row + 3] = Math.max(nodes[row + 3], rows[at + 3]);
    if (rows[at + 2] === 0) continue;
    needles[(rows[at + 2] - 1) * ROW + 3] = nodes[row + 2];
    nodes[row + 2] = rows[at + 2];
  }
  const openings = new Int32Array(2 ** Math.max(Math.ceil(Math.log2((firsts.length * BITS_PER_OPENING) / 32)), 8));
  for (const bit of firsts.map((hash) => bitOf(openings, hash))) openings[bit >>> 5] |= 1 << bit;
  return { nodes, needles: Int32Array.from(needles), signs, openings };
}

/**
 * Adds every value that stands in the text as whole runs, in the order of `inOrder`, and those of `parts` inside the
 * phrases among them. Of two at one place, the better fit comes first.
 */
export function findWords(words: WordIndex, parts: WordIndex, bytes: Uint8Array, matches: Match[]): void {
  if (words.needles.length === 0) return;
  const runs = new Runs(bytes);
  const first = matches.length;
  let phraseEnd = 0;
  for (let run = RUN; runs.has(run); run += RUN) {
    if (runs.rows[run + FROM] >= phraseEnd) run = nextCandidate(words.openings, runs, run);
    // The run before stays, since signs are sought from its end.
    if (run + RUN === runs.end && run > RUN) run = runs.keepFrom(run - RUN) + RUN;
    const before = matches.length;
    phraseEnd = Math.max(phraseEnd, matchRun(words, runs, run, matches));
    if (runs.rows[run + FROM] < phraseEnd) matchRun(parts, runs, run, matches);
    for (let at = before; at < matches.length; at++) sortIn(matches, at, first);
  }
}

/** The first run from this one on at which a value may start, or else the last that has been read. */
function nextCandidate(openings: Int32Array, { bytes, rows, end }: Runs, first: number): number {
  let run = first;
  while (run + RUN < end && !mayOpen(openings, rows, run) && !isInFolder(bytes, rows[run + FROM])) run += RUN;
  return run;
}

/** `\new` is a line break and "ew", or a Windows folder. */
function isInFolder(bytes: Uint8Array, from: number): boolean {
  return from >= 2 && bytes[from - 2] === BACKSLASH && isEscapeLetter(bytes[from - 1]);
}

/** Adds the values that start with this run, and gives where the longest phrase among them ends. */
function matchRun(index: WordIndex, runs: Runs, run: number, matches: Match[]): number {
  const from = runs.rows[run + FROM];
  if (isInFolder(runs.bytes, from)) {
    const before = matches.length;
    runs.readAlone(from - 1);
    const phraseEnd = matchFrom(index, runs, 0, run, matches);
    if (matches.length > before) return phraseEnd;
  }
  const mayMatch = !runs.has(run + RUN) || mayOpen(index.openings, runs.rows, run);
  return mayMatch && !isFraction(runs.bytes, from) ? matchFrom(index, runs, run, run, matches) : 0;
}

/** They are found nearly in order, and a general sort is quick only on what is wholly so. */
function sortIn(matches: Match[], from: number, first: number): void {
  const match = matches[from];
  let at = from;
  for (; at > first && byPosition(matches[at - 1], match) > 0; at--) matches[at] = matches[at - 1];
  matches[at] = match;
}

/** The digits after the point of a time, a price or a version. */
function isFraction(bytes: Uint8Array, from: number): boolean {
  if (bytes[from - 1] !== DOT || !isDigit(bytes[from])) return false;
  let start = from - 1;
  while (start > from - 5 && isDigit(bytes[start - 1])) start--;
  return start < from - 1 && start > from - 5 && !isAlphanumeric(bytes[start - 1]);
}

/** The same, with the row `opening` read in place of the run `first`. */
function matchFrom(index: WordIndex, runs: Runs, opening: number, first: number, matches: Match[]): number {
  const { nodes, needles, signs } = index;
  const from = runs.rows[opening + FROM];
  let hash = runs.rows[opening + HASH];
  let check = runs.rows[opening + CHECK];
  let phraseEnd = 0;
  for (let run = first, count = 1, most = 1; ; count++) {
    const row = rowOf(nodes, hash, check);
    most = Math.max(most, nodes[row + 3]);
    const before = matches.length;
    for (let link = nodes[row + 2]; link > 0; link = needles[link * ROW - 1]) {
      const at = (link - 1) * ROW;
      const to = runs.rows[run + TO];
      const capitals = capitalsOf(runs.characters, from, to);
      const manner = needles[at + 1];
      const match = matchOf(from, to, needles[at], FORMS[manner & (SIGNED - 1)], casingOf(capitals, needles[at + 2]));
      const gapFrom = first > RUN ? runs.rows[first - RUN + TO] : 0;
      const hasSigns = (manner & SIGNED) === 0 || withSigns(match, signs.get(link - 1), runs, gapFrom);
      if (hasSigns && capitals === needles[at + 2] && before < matches.length) matches.splice(before, 0, match);
      else matches.push(match);
      if (manner & PHRASE) phraseEnd = Math.max(phraseEnd, match.to);
    }
    run += RUN;
    if (count >= most || !runs.has(run)) return phraseEnd;
    const gap = runs.gapBefore(run);
    hash = chained(hash, gap, runs.rows[run + HASH]);
    check = chained(check, gap, runs.rows[run + CHECK]);
  }
}
