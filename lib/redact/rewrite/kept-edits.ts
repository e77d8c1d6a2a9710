import { oncePer } from "../../base/once";
import type { Place } from "../../source/source";
import { type Edit, findEdits } from "./edits";
import type { Lines } from "./placed";
import type { Replacements } from "./replacements";
import { casingIn, formIn, packSpelling } from "./spellings";

/** A block's edits as plain data, so that they can go from the thread that found them to any that needs them. */
export interface PackedEdits {
  input: number;
  firstLine: number;
  /** Rows of from, to, and the entry with the edit's manner in its low bits. */
  rows: Uint32Array;
}

const ROW = 3;
const MANNERS = 128;
const PLACED = 64;
const REST = 32;
/** Enough for about 300 MB of real traffic. The blocks after that are searched anew each time. */
const MOST_BYTES = 48 * 2 ** 20;

/** The edits of blocks that were searched before. Splicing costs a quarter of searching. */
export class KeptEdits {
  private readonly blocks = new Map<string, PackedEdits>();
  private bytes = 0;

  constructor(private readonly replacements: Replacements) {}

  get isFull(): boolean {
    return this.bytes >= MOST_BYTES;
  }

  /** `bytes` are those of a whole block. */
  of(bytes: Uint8Array, lines: Lines): Edit[] {
    const { input, firstLine } = lines;
    const known = this.blocks.get(`${input}:${firstLine}`);
    if (known) return unpack(known.rows);
    const edits = findEdits(this.replacements, bytes, lines);
    if (!this.isFull) this.add([{ input, firstLine, rows: pack(edits) }]);
    return edits;
  }

  add(found: readonly PackedEdits[]): void {
    for (const edits of found) {
      const key = `${edits.input}:${edits.firstLine}`;
      if (this.isFull || this.blocks.has(key)) continue;
      this.blocks.set(key, edits);
      this.bytes += edits.rows.byteLength;
    }
  }

  /** Those of the blocks that start on these lines. */
  within(places: readonly Place[]): PackedEdits[] {
    return [...this.blocks.values()].filter(({ input, firstLine }) =>
      places.some((place) => place.input === input && place.lines[0] <= firstLine && firstLine <= place.lines[1]),
    );
  }

  /** Gives all, and forgets them. */
  take(): PackedEdits[] {
    const all = [...this.blocks.values()];
    this.blocks.clear();
    this.bytes = 0;
    return all;
  }
}

/** They go with their replacements, so a decision never meets the edits from before it. */
export const keptEdits = oncePer((replacements: Replacements) => new KeptEdits(replacements));

function pack(edits: readonly Edit[]): Uint32Array {
  const rows = new Uint32Array(edits.length * ROW);
  for (let index = 0; index < edits.length; index++) {
    const { from, to, entry, form, casing, isPlaced, isRest } = edits[index];
    const spelling = packSpelling(form, casing);
    rows[index * ROW] = from;
    rows[index * ROW + 1] = to;
    rows[index * ROW + 2] = entry * MANNERS + (isPlaced ? PLACED : 0) + (isRest ? REST : 0) + spelling;
  }
  return rows;
}

function unpack(rows: Uint32Array): Edit[] {
  const edits: Edit[] = [];
  for (let row = 0; row < rows.length; row += ROW) {
    const manner = rows[row + 2] % MANNERS;
    edits.push({
      from: rows[row],
      to: rows[row + 1],
      entry: Math.floor(rows[row + 2] / MANNERS),
      form: formIn(manner % REST),
      casing: casingIn(manner % REST),
      isPlaced: (manner & PLACED) !== 0,
      isRest: (manner & REST) !== 0,
    });
  }
  return edits;
}
