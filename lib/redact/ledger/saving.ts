import { encode } from "../../text/bytes";
import type { Claim } from "../claim";
import { isCredential } from "../kinds";
import { findMatches } from "../rewrite/search";
import { type Carried, type Settings, serializeSettings } from "../settings";
import { isGlobal, isRemoved, type State } from "../state";
import type { Entry } from "./ledger";

export interface SavedSettings {
  text: string;
  /** How many decisions and placeholders were left out because they hold a credential. */
  leftOut: number;
}

/** The settings file. Whatever holds a credential that was found is left out, even one that is kept. */
export function savedSettings(entries: readonly Entry[], state: State, withPlaceholders: boolean): SavedSettings {
  const { settings, replacements } = state;
  const credentials = new Set(entries.filter(({ kind }) => isCredential(kind)).map(({ value }) => value.toLowerCase()));
  const isSafe = (text: string): boolean =>
    !credentials.has(text.toLowerCase()) &&
    !findMatches(replacements.layers[0].search, encode(text)).some(({ entry }) => isCredential(entries[entry].kind));

  const carried = withPlaceholders ? carriedOf(entries, state) : settings.placeholders;
  const placeholders = carried.filter(({ value }) => isSafe(value));
  const decisions = settings.decisions.filter(({ text }) => isSafe(text));
  return {
    text: serializeSettings({ ...settings, decisions, placeholders }),
    leftOut: settings.decisions.length - decisions.length + carried.length - placeholders.length,
  };
}

function carriedOf(entries: readonly Entry[], state: State): Carried[] {
  const own = entries
    .filter((entry) => isRemoved(state, entry) && !isCredential(entry.kind))
    .map((entry): Carried => {
      const { kind, value, placeholder } = entry;
      return { kind, value, placeholder, everywhere: kind !== "custom" && isGlobal(state, entry) };
    });
  const values = new Set(own.map(({ value }) => value.toLowerCase()));
  return [...state.settings.placeholders.filter(({ value }) => !values.has(value.toLowerCase())), ...own];
}

/** What an earlier log showed to be private goes from this one too, where perhaps nothing gives it away. */
export function carriedClaims({ placeholders }: Settings): Claim[] {
  return placeholders
    .filter(({ everywhere }) => everywhere)
    .map(({ kind, value }) => ({ kind, value, reason: "found in an earlier log", reach: "words", input: 0, line: 0 }));
}
