import type { Claim } from "../claim";
import { isCredential } from "../kinds";
import { credentialTest } from "../review/credentials";
import { type Carried, type Settings, serializeSettings } from "../settings";
import { isGlobal, isRemoved, type State } from "../state";
import type { Entry } from "./ledger";

export interface SavedSettings {
  text: string;
  /** How many were left out because they hold or keep a credential. */
  leftOut: { decisions: number; placeholders: number };
}

/** The settings file. Its map has those of the entries that are `mapped`. */
export function savedSettings(entries: readonly Entry[], state: State, mapped: readonly Entry[]): SavedSettings {
  const { settings } = state;
  const holdsCredential = credentialTest(entries, state);
  const carried = carriedOf(mapped, state);
  const placeholders = carried.filter(({ value }) => !holdsCredential(value));
  const decisions = settings.decisions.filter(
    ({ action, text }) => action !== "keep-credential" && !holdsCredential(text),
  );
  return {
    text: serializeSettings({ ...settings, decisions, placeholders }),
    leftOut: {
      decisions: settings.decisions.length - decisions.length,
      placeholders: carried.length - placeholders.length,
    },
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
