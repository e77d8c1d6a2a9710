import type { Span } from "../source/passage";
import type { DetectorId } from "./learn/detectors";

/** Grants access. Removed by every profile. */
export type CredentialKind = "token" | "password" | "key" | "cookie" | "signature" | "secret" | "hash" | "blob";

/** Tells whose account it is. Removed by `standard` and `strict`. */
export type IdentifierKind =
  | "account"
  | "organisation"
  | "user"
  | "bucket"
  | "object-id"
  | "email"
  | "domain"
  | "public-address"
  | "private-address";

/** `name` is free text, removed by `strict`; `custom` is what the user asked to remove. */
export type Kind = CredentialKind | IdentifierKind | "name" | "custom";

/** A detector's word that a value is private. Plain data, and the same under every profile. */
export interface Sighting {
  kind: Kind;
  /** Fully decoded and rejoined. The ledger works out its other spellings. */
  value: string;
  /** Why, in a few words that hold no private text: "the value of an Authorization header". */
  reason: string;
  /** The detector that found it. Absent for what the user or a profile adds. */
  detector?: DetectorId;
  /** Distinctive enough to replace wherever it occurs. If not, it goes only at `spans`. */
  global: boolean;
  input: number;
  line: number;
  /**
   * Where it stands, whenever a search for the value would not find it there or must not be made: it is cut, has
   * several lines, is spelled oddly, or is not global. For a value inside base64 or the like, the blob is a
   * sighting of its own.
   */
  spans?: Span[];
}
