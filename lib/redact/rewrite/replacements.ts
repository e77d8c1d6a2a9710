import { REACHES, type Reach } from "../claim";
import type { Placed } from "./placed";
import type { Search } from "./search";

/**
 * What the settings make of an entry.
 * `off`: a name, while names stay. `spared`: its kind is switched off, so it stays with its words.
 * `kept`: it stays, with the words and identifiers inside it. `phrase`: its words go one by one.
 * The others are replaced; a `chosen` value or a `credential` even inside a kept one.
 */
export const FATES = ["off", "spared", "kept", "phrase", "word", "identifier", "chosen", "credential"] as const;
export type Fate = (typeof FATES)[number];

/** In place of an entry: text that is to stay. */
export const KEPT_TEXT = -1;

/** Values that were learnt together. A decision adds a small layer and leaves the large one as it is. */
export interface Layer {
  search: Search;
  placed: Placed;
}

/** All that a worker needs to rewrite any block. */
export interface Replacements {
  layers: readonly Layer[];
  /** For each entry, its indices in `FATES` and `REACHES`. */
  fates: Uint8Array;
  reaches: Uint8Array;
  /** Every entry's placeholder, one after another, and where each starts. */
  placeholders: { text: string; starts: Uint32Array };
  /** An encoded run that holds the value of entry N becomes `REDACTED-encoded-` and this plus N. */
  firstEncoded: number;
}

export function fateOf({ fates }: Replacements, entry: number): Fate {
  return entry === KEPT_TEXT ? "kept" : FATES[fates[entry]];
}

export function reachOf({ reaches }: Replacements, entry: number): Reach {
  return REACHES[reaches[entry]];
}

export function isReplaced(fate: Fate): boolean {
  return fate === "word" || fate === "identifier" || fate === "chosen" || fate === "credential";
}

export function packPlaceholders(texts: readonly string[]): Replacements["placeholders"] {
  const starts = new Uint32Array(texts.length + 1);
  for (const [entry, { length }] of texts.entries()) starts[entry + 1] = starts[entry] + length;
  return { text: texts.join(""), starts };
}

export function placeholderOf({ placeholders: { text, starts } }: Replacements, entry: number): string {
  return text.slice(starts[entry], starts[entry + 1]);
}
