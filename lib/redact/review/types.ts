import type { Kind } from "../kinds";
import type { Decision, Profile } from "../settings";

// What the Review screen shows. All of it is plain data, and it holds raw text: none of it may reach an export.

export interface KindSummary {
  kind: Kind;
  label: string;
  credential: boolean;
  /** By the profile, or by its own switch. */
  enabled: boolean;
  /** Distinct values found, and how many of them are removed. */
  found: number;
  removed: number;
}

export interface RedactionSummary {
  profile: Profile;
  /** Every kind. */
  kinds: KindSummary[];
  /** Distinct values removed. 0 means that the redacted log is the input. */
  removed: number;
}

export interface EntryRow {
  /** Stays the same while the log is open. */
  id: number;
  kind: Kind;
  placeholder: string;
  /** Undefined for a credential: ask `reveal`. Cut after 300 characters. */
  original: string | undefined;
  reason: string;
  /** Replaced wherever it occurs, or only where it is that value. */
  global: boolean;
  /** False if it is kept, or its kind is switched off. */
  removed: boolean;
  kept: boolean;
  /** Where it was first found. Line 0: it comes from the settings. */
  input: number;
  line: number;
  /** How often it is replaced. Undefined until `count` has finished. */
  count: number | undefined;
  /** How often its text is in the export all the same. Known when `count` is. */
  stays: number | undefined;
}

export interface EntryQuery {
  kind?: Kind;
  /** Looked for in placeholders, reasons and originals, in any letter case. */
  search?: string;
  offset?: number;
  /** 100 unless given. */
  limit?: number;
}

export interface EntryPage {
  total: number;
  rows: EntryRow[];
}

/** A stretch of one line, with the part in question set off. */
export interface Excerpt {
  before: string;
  text: string;
  after: string;
}

export interface PlaceInContext {
  input: number;
  line: number;
  /** Credentials in it are dots unless they were asked for. */
  original: Excerpt;
  redacted: Excerpt;
  /** False for another occurrence of a word that goes only where it is that value. */
  replaced: boolean;
}

export interface PlaceQuery {
  /** 50 unless given. */
  limit?: number;
  /** Show this entry's original even if it is a credential. */
  reveal?: boolean;
  signal?: AbortSignal;
}

/** A word that stays in the owner's slots. */
export interface LeftWord {
  text: string;
  /** `name`: in a name, a tag, a description or a `for_each` key. `label`: in a block's name or an id. */
  place: "name" | "label" | "other";
  /** How often it stands in the output, and where first. */
  count: number;
  input: number;
  line: number;
}

/** A value that stays because of a pack's hosts or words. */
export interface SparedValue extends Omit<LeftWord, "place"> {
  pack: string;
}

/** What to pass to `withDecision` to keep an entry. A `keep-credential` needs confirming first. */
export type KeepDecision = Decision & { action: "keep" | "keep-credential" };

/** What the final check looks for. */
export interface CheckScope {
  values: number;
  /** Credentials whose random-looking pieces are looked for too. */
  credentials: number;
  /** Short or common words that go only where they are that value, and are looked for there. */
  placed: number;
  /** The same in sentences, for the screen and the terminal. */
  text: string;
}

/** Something that a file still holds. Never the value. */
export interface Remainder {
  kind: Kind;
  reason: string;
  count: number;
  /** The first place. */
  input: number;
  line: number;
}
