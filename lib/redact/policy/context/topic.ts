/**
 * `secrets`: a `value` is a secret. `vault`: all of `data` is.
 * `vault-write`: so is the whole body, as in version 1 of Vault's key/value engine.
 * `program`: it is what the user's own program printed, which is how secrets are often fetched.
 */
export type Store = "none" | "secrets" | "vault" | "vault-write" | "program";

/** What a record is about, as far as that makes its values secret. */
export interface Topic {
  store: Store;
  /** Keys that Terraform marks sensitive, in snake case. */
  sensitive: ReadonlySet<string>;
  /** The same for variables. */
  variables: ReadonlySet<string>;
  /** The text only teaches, so nothing needs to go from it. */
  isTeaching?: boolean;
}

/** The part of a topic that a call brings. */
export interface Subject {
  store: Store;
  sensitive: string[];
}
