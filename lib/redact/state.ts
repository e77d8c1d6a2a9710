import type { RedactedSource } from "../source/source";
import type { Entry } from "./ledger/ledger";
import { fateOf, isReplaced, type Replacements, reachOf } from "./rewrite/replacements";
import type { Settings } from "./settings";

/** A redaction under one set of settings. It never changes, so work that is under way can finish with it. */
export interface State {
  settings: Settings;
  replacements: Replacements;
  sources: RedactedSource[];
}

/** Not a phrase, nor what was found for a decision or a profile that no longer stands, or does not stand yet. */
export function isListed({ replacements }: State, { entry, isPhrase }: Entry): boolean {
  return !isPhrase && entry < replacements.fates.length && fateOf(replacements, entry) !== "off";
}

export function isRemoved({ replacements }: State, { entry }: Entry): boolean {
  return isReplaced(fateOf(replacements, entry));
}

/** It goes wherever it occurs, and not only from its places or from the names that hold it. */
export function isGlobal({ replacements }: State, { entry }: Entry): boolean {
  const reach = reachOf(replacements, entry);
  return reach === "words" || reach === "anywhere";
}
