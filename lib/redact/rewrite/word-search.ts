import { BACKSLASH, DOT, encode, isAlphanumeric, isDigit } from "../../text/bytes";
import type { Sought } from "../claim";
import { capitalsOf, casingOf } from "./casing";
import { isEscapeLetter } from "./characters";
import { Runs } from "./runs";
import { type Signs, signsAround, withSigns } from "./signs";
import { FORMS, type Match, wordSpellings } from "./spellings";

/**
 * Values as sequences of runs. The hash of a sequence leads to a node, which has the needles that end there and says
 * how many runs to read for longer ones. Plain data, so that it is cheap to send to a worker.
 */
export interface WordIndex {
  /** An open hash table of rows: hash, check, first needle plus 1, runs to read. */
  nodes: Int32Array;
  /** Rows of entry, form, capitals, next needle plus 1. */
  needles: Int32Array;
  signs: Map<number, Signs>;
  /** A bit for each value of one run, and for the first two runs of each longer one. It rules out nearly every place. */
  openings: Int32Array;
}

const ROW = 4;
const BITS_PER_OPENING = 32;
/** An id's first run is rare, so it needs no nodes for the runs after it. A longer text may start with "the". */
const FEW_RUNS = 6;

function chained(hash: number, gap: number, next: number): number {
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(gap, 0xc2b2ae35) + next) | 0;
}

function bitOf({ length }: Int32Array, hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (Math.clz32(length) - 4);
}

function mayOpen(openings: Int32Array, hash: number): boolean {
  const bit = bitOf(openings, hash);
  return (openings[bit >>> 5] & (1 << bit)) !== 0;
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
      if (!runs.next()) continue;
      const { from } = runs;
      const path = [runs.hash, runs.check];
      for (let { to, hash, check } = runs; runs.next(); to = runs.to) {
        const gap = runs.gapSince(to);
        if (path.length === 2) firsts.push(chained(hash, 0, runs.hash));
        hash = chained(hash, gap, runs.hash);
        check = chained(check, gap, runs.check);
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
      needles.push(sought.entry, FORMS.indexOf(form), capitalsOf(runs.characters, from, runs.to), 0);
      if (from > 0 || runs.to < runs.bytes.length) signs.set(needle, signsAround(runs, from, runs.to));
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

/** Adds every value that stands in the text as whole runs. Of two at one place, the better fit comes first. */
export function findWords(index: WordIndex, bytes: Uint8Array, matches: Match[], start = 0, end = bytes.length): void {
  if (index.needles.length === 0) return;
  const { openings } = index;
  const runs = new Runs(bytes);
  const ahead = new Runs(bytes);
  runs.to = start;
  let isLast = !runs.next();
  for (let gapFrom = start; !isLast && runs.from < end; ) {
    const { from, to, hash } = runs;
    isLast = !runs.next();
    // `\new` is a line break and "ew", or a Windows folder.
    const isInFolder = from >= 2 && bytes[from - 2] === BACKSLASH && isEscapeLetter(bytes[from - 1]);
    if (!(isInFolder && matchAt(index, ahead, gapFrom, from - 1, matches))) {
      const mayMatch = mayOpen(openings, hash) || mayOpen(openings, chained(hash, 0, runs.hash));
      if (mayMatch && !isFraction(bytes, from)) matchAt(index, ahead, gapFrom, from, matches);
    }
    gapFrom = to;
  }
}

/** The digits after the point of a time, a price or a version. */
function isFraction(bytes: Uint8Array, from: number): boolean {
  if (bytes[from - 1] !== DOT || !isDigit(bytes[from])) return false;
  let start = from - 1;
  while (start > from - 5 && isDigit(bytes[start - 1])) start--;
  return start < from - 1 && start > from - 5 && !isAlphanumeric(bytes[start - 1]);
}

function matchAt(index: WordIndex, runs: Runs, gapFrom: number, from: number, matches: Match[]): boolean {
  const { nodes, needles, signs } = index;
  const before = matches.length;
  runs.to = from;
  runs.next();
  for (let count = 1, most = 1, { hash, check } = runs; ; count++) {
    const row = rowOf(nodes, hash, check);
    const { to } = runs;
    most = Math.max(most, nodes[row + 3]);
    const first = matches.length;
    for (let link = nodes[row + 2]; link > 0; link = needles[link * ROW - 1]) {
      const at = (link - 1) * ROW;
      const capitals = capitalsOf(runs.characters, from, to);
      const casing = casingOf(capitals, needles[at + 2]);
      const match: Match = { from, to, entry: needles[at], form: FORMS[needles[at + 1]], casing };
      const fits = withSigns(match, signs.get(link - 1), runs, gapFrom) && capitals === needles[at + 2];
      if (fits && first < matches.length) matches.splice(first, 0, match);
      else matches.push(match);
    }
    if (count >= most || !runs.next()) return matches.length > before;
    const gap = runs.gapSince(to);
    hash = chained(hash, gap, runs.hash);
    check = chained(check, gap, runs.check);
  }
}
