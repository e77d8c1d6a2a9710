import { encode } from "../../text/bytes";
import { isCredential } from "../kinds";
import type { Entry } from "../ledger/ledger";
import { findMatches } from "../rewrite/search";
import type { State } from "../state";

/** Tells whether a text is or holds a credential that was found, even one that is kept. */
export function credentialTest(entries: readonly Entry[], { replacements }: State): (text: string) => boolean {
  const credentials = new Set(entries.filter(({ kind }) => isCredential(kind)).map(({ value }) => value.toLowerCase()));
  return (text) =>
    credentials.has(text.toLowerCase()) ||
    findMatches(replacements.layers[0].search, encode(text)).some(({ entry }) => isCredential(entries[entry].kind));
}
