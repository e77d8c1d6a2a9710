import type { Search } from "./match/search";
import type { Placed } from "./placed";
import type { Lexicon } from "./strict/tokens";

/**
 * What the settings make of an entry.
 * `off`: its kind is switched off. `kept`: it stays, and so do identifiers inside it. `phrase`: its words go one by one.
 * The others are replaced whole; a `credential` or `chosen` value even inside a kept one.
 */
export const ROLES = ["off", "kept", "phrase", "identifier", "chosen", "credential"] as const;
export type Role = (typeof ROLES)[number];

/** In place of an entry: text that is to stay. */
export const KEPT_TEXT = -1;
/** In place of an entry: a word that is not known to be harmless, and was given no number. */
export const STRAY_WORD = -2;
/** In place of an entry: a harmless word that a cut has made into two strange ones. */
export const CUT_WORD = -3;

/** Values that were learnt together. A decision adds a small layer and leaves the large one as it is. */
export interface Layer {
  search: Search;
  placed: Placed;
}

export interface WordPlan extends Lexicon {
  /** Of each word that goes, in lower case. */
  entries: ReadonlyMap<string, number>;
}

/** All that a worker needs to rewrite any block. */
export interface RewritePlan {
  layers: readonly Layer[];
  /** For each entry, its index in `ROLES`. */
  roles: Uint8Array;
  /** Every entry's placeholder, one after another, and where each starts. */
  placeholders: { text: string; starts: Uint32Array };
  /** An encoded run that holds the value of entry N becomes `REDACTED-encoded-` and this plus N. */
  firstEncoded: number;
  /** Only while names are removed. */
  words: WordPlan | undefined;
}

export function roleOf({ roles }: RewritePlan, entry: number): Role {
  if (entry >= 0) return ROLES[roles[entry]];
  if (entry === STRAY_WORD) return "identifier";
  return entry === KEPT_TEXT ? "kept" : "off";
}

export function isReplaced(role: Role): boolean {
  return role === "identifier" || role === "chosen" || role === "credential";
}

export function placeholderOf({ placeholders: { text, starts } }: RewritePlan, entry: number): string {
  return entry === STRAY_WORD ? "word0" : text.slice(starts[entry], starts[entry + 1]);
}
