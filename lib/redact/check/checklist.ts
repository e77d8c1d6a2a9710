import type { Sought } from "../claim";
import { type Openings, openingsOf } from "./openings";
import { tracesOf } from "./traces";

export const WHOLE_WORD = 1;
export const EXACT_CASE = 2;

export const SHORTEST = 4;
/** A trace is looked up by the hash of at most so many bytes from its start. */
export const HASHED = 32;
export const MULTIPLIER = 0x01000193;

/** Every trace of every global value, in a hash table of typed arrays. */
export interface Checklist {
  bytes: Uint8Array;
  starts: Uint32Array;
  /** For each trace: its entry and its flags. */
  entries: Int32Array;
  flags: Uint8Array;
  /** Traces plus 1, chained by hash. */
  heads: Uint32Array;
  next: Uint32Array;
  hashes: Int32Array;
  openings: Openings;
  /** Bit N - 1 is set if some trace is looked up by N bytes. */
  lengths: number;
}

export function folded(byte: number): number {
  return byte | 32;
}

export function slotOf(heads: Uint32Array, hash: number): number {
  return Math.imul(hash ^ (hash >>> 16), 0x45d9f3b) >>> Math.clz32(heads.length - 1);
}

function sizeFor(count: number, least: number, most: number): number {
  return 2 ** Math.min(Math.max(32 - Math.clz32(count), least), most);
}

export function makeChecklist(values: readonly Sought[]): Checklist {
  const encoder = new TextEncoder();
  let bytes = new Uint8Array(2 ** 16);
  const starts = [0];
  const entries: number[] = [];
  const flags: number[] = [];
  for (const entry of values) {
    for (const { text, apart, isExactCase } of tracesOf(entry)) {
      const start = starts[entries.length];
      if (text.length < SHORTEST) continue;
      if (start + text.length * 3 > bytes.length) {
        const larger = new Uint8Array(bytes.length * 2 + text.length * 3);
        larger.set(bytes);
        bytes = larger;
      }
      starts.push(start + encoder.encodeInto(text, bytes.subarray(start)).written);
      entries.push(entry.entry);
      flags.push((apart === "word" ? WHOLE_WORD : 0) + (isExactCase ? EXACT_CASE : 0));
    }
  }
  const packedStarts = Uint32Array.from(starts);
  const list: Checklist = {
    bytes: bytes.slice(0, starts[entries.length]),
    starts: packedStarts,
    entries: Int32Array.from(entries),
    flags: Uint8Array.from(flags),
    heads: new Uint32Array(sizeFor(entries.length * 4, 10, 24)),
    next: new Uint32Array(entries.length),
    hashes: new Int32Array(entries.length),
    openings: openingsOf(bytes, packedStarts, (trace) => (flags[trace] & WHOLE_WORD) !== 0),
    lengths: 0,
  };
  for (let trace = 0; trace < entries.length; trace++) enter(list, trace);
  return list;
}

function enter(list: Checklist, trace: number): void {
  const start = list.starts[trace];
  const length = Math.min(list.starts[trace + 1] - start, HASHED);
  let hash = 0;
  for (let at = start; at < start + length; at++) hash = Math.imul(hash, MULTIPLIER) + folded(list.bytes[at]);
  const slot = slotOf(list.heads, hash);
  list.hashes[trace] = hash;
  list.next[trace] = list.heads[slot];
  list.heads[slot] = trace + 1;
  list.lengths |= 1 << (length - 1);
}
