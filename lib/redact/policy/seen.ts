import { LRUCache } from "lru-cache";
import { detach } from "../../source/source";
import type { Role } from "./context/keys";

const LONGEST_HASHED = 2000;
const MOST_KEPT_CHARS = 2 ** 23;
/** Pairs of hashes. It starts small, since most inputs are. */
const FIRST_SIZE = 2 ** 11;
const LARGEST_SIZE = 2 ** 20;

/**
 * Texts, and the role in which each was read. Logs repeat themselves, and a text adds its findings only once.
 * How deep it lay counts too, since that decides whether what it holds is too deep to be read.
 * A short text leaves 64 bits of hash: a `Map` of them was slower. A long one is kept, since comparing beats hashing.
 */
export class Seen {
  private table = new Int32Array(FIRST_SIZE);
  private count = 0;
  private first = 0;
  private second = 0;
  private long: LRUCache<string, string> | undefined;

  has(text: string, role: Role, depth = 0): boolean {
    if (text.length > LONGEST_HASHED) return this.long?.get(`${role} ${depth} ${text.length}`) === text;
    this.hash(text, role, depth);
    return this.table[rowOf(this.table, this.first, this.second)] !== 0;
  }

  add(text: string, role: Role, depth = 0): void {
    if (text.length > MOST_KEPT_CHARS) return;
    if (text.length > LONGEST_HASHED) {
      this.long ??= new LRUCache({ maxSize: MOST_KEPT_CHARS, sizeCalculation: ({ length }) => length });
      this.long.set(`${role} ${depth} ${text.length}`, detach(text));
      return;
    }
    if (++this.count * 4 > this.table.length) this.makeRoom();
    this.hash(text, role, depth);
    put(this.table, this.first, this.second);
  }

  private hash(text: string, role: Role, depth: number): void {
    let first = (0x811c9dc5 + depth) | 0;
    let second = text.length;
    for (let at = 0; at < role.length; at++) first = Math.imul(first ^ role.charCodeAt(at), 0x01000193);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul((second ^ (second >>> 13)) + code, 0x5bd1e995);
    }
    // Zero marks an empty row.
    this.first = first || 1;
    this.second = second;
  }

  private makeRoom(): void {
    const old = this.table;
    if (old.length === LARGEST_SIZE) {
      old.fill(0);
      this.count = 1;
      return;
    }
    this.table = new Int32Array(old.length * 2);
    for (let row = 0; row < old.length; row += 2) if (old[row] !== 0) put(this.table, old[row], old[row + 1]);
  }
}

function rowOf(table: Int32Array, first: number, second: number): number {
  const mask = table.length - 1;
  let row = (((first ^ second) >>> 7) << 1) & mask;
  while (table[row] !== 0 && (table[row] !== first || table[row + 1] !== second)) row = (row + 2) & mask;
  return row;
}

function put(table: Int32Array, first: number, second: number): void {
  const row = rowOf(table, first, second);
  table[row] = first;
  table[row + 1] = second;
}
