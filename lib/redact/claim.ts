import type { Span } from "../source/passage";
import type { Kind } from "./kinds";

/**
 * Where a value goes, from the least to the most.
 * `placed`: only where it was seen. `phrases`: inside the names that hold it.
 * `words`: wherever it stands apart. `anywhere`: inside longer words too.
 */
export const REACHES = ["placed", "phrases", "words", "anywhere"] as const;
export type Reach = (typeof REACHES)[number];

/** The reason of a word that no slot showed to be anybody's. */
export const UNVOUCHED = "a word that nothing vouches for";

export interface Cause {
  kind: Kind;
  /** A few words that hold no private text: "the value of a cookie". */
  reason: string;
  /** It only looks like a credential, so it gives way if the value is known as an identifier. */
  isGuess?: true;
}

/** The policy's word that a value is private. Plain data, and the same under every profile. */
export interface Claim extends Cause {
  /** Fully decoded and rejoined. */
  value: string;
  reach: Reach;
  input: number;
  /** 0 if it comes from the settings, or from a file that only teaches. */
  line: number;
  /** Where it stands, if a search must not be made or might miss it. */
  spans?: Span[];
  /** A name of several words. It has no placeholder, but its words go inside it. */
  isPhrase?: true;
  /** It counts under `strict` alone. */
  isStrict?: true;
}

/** A value of the ledger, as the rewriter and the final check are told of it. */
export interface Sought {
  entry: number;
  kind: Kind;
  value: string;
  reach: Reach;
  isPhrase?: true;
}
