import { isCredential } from "./kinds";
import type { Claim, Entry } from "./ledger";
import { encode } from "./match/bytes";
import { findMatches } from "./match/search";
import { type Carried, type Settings, serializeSettings } from "./settings";
import { isGlobal, isRemoved, type State } from "./state";

/** The settings file. Whatever holds a credential that was found is left out, even one that is kept. */
export function settingsText(entries: readonly Entry[], state: State, withPlaceholders: boolean): string {
  const { settings, plan } = state;
  const credentials = new Set(entries.filter(({ kind }) => isCredential(kind)).map(({ value }) => value.toLowerCase()));
  const interest = (entry: number): "take" | "skip" =>
    entry >= 0 && isCredential(entries[entry].kind) ? "take" : "skip";
  const isSafe = (text: string): boolean =>
    !credentials.has(text.toLowerCase()) && findMatches(plan.layers[0].search, encode(text), interest).length === 0;

  const placeholders = withPlaceholders ? carriedOf(entries, state).filter(({ value }) => isSafe(value)) : [];
  return serializeSettings({
    ...settings,
    decisions: settings.decisions.filter(({ text }) => isSafe(text)),
    placeholders,
  });
}

function carriedOf(entries: readonly Entry[], state: State): Carried[] {
  const own = entries
    .filter((entry) => isRemoved(state, entry) && !isCredential(entry.kind) && !entry.isPhrase && !entry.edges)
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
    .map(({ kind, value }) => ({ kind, value, reason: "found in an earlier log", global: true, input: 0, line: 0 }));
}
