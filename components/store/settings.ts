import { create } from "zustand";
import type { Kind } from "../../lib/redact/kinds";
import {
  DEFAULT_SETTINGS,
  keptCredentialKinds,
  type Settings,
  withoutKeptCredentials,
} from "../../lib/redact/settings";

export interface SettingsState {
  /** What the redaction follows. They live on the page, so they outlast any worker. */
  settings: Settings;
  /** What the worker is busy applying. */
  applying: Settings | undefined;
  /** For undo, the latest last. */
  past: readonly Settings[];
  /** What was last saved or loaded. */
  saved: Settings;
  /** Kinds of credential that a settings file or an earlier log kept. They go until the user confirms it for this log. */
  unconfirmed: readonly Kind[];
}

const UNTOUCHED: SettingsState = {
  settings: DEFAULT_SETTINGS,
  applying: undefined,
  past: [],
  saved: DEFAULT_SETTINGS,
  unconfirmed: [],
};

export const useSettings = create<SettingsState>(() => UNTOUCHED);

/** What controls should show, so that they answer a click at once. */
export function useWantedSettings(): Settings {
  return useSettings((state) => state.applying ?? state.settings);
}

export function forgetDecisions(): void {
  useSettings.setState(UNTOUCHED);
}

/** A credential is kept for one log, and by a placeholder that stands for another one as soon as the inputs differ. */
export function forgetKeptCredentials(): void {
  const { settings, past, saved } = useSettings.getState();
  offerToKeep(keptCredentialKinds(settings));
  useSettings.setState({
    settings: withoutKeptCredentials(settings),
    past: past.map(withoutKeptCredentials),
    saved: withoutKeptCredentials(saved),
  });
}

export function offerToKeep(kinds: readonly Kind[]): void {
  useSettings.setState(({ unconfirmed }) => ({ unconfirmed: [...new Set([...unconfirmed, ...kinds])] }));
}

export function countDecisions({ profile, kinds, decisions, placeholders }: Settings): number {
  const others = Number(profile !== DEFAULT_SETTINGS.profile) + Number(placeholders.length > 0);
  return decisions.length + Object.keys(kinds).length + others;
}

/** A profile alone is one click to choose again, and not worth a question. */
export function hasUnsavedDecisions({ settings, saved }: SettingsState): boolean {
  const work = ({ kinds, decisions }: Settings): string => JSON.stringify([kinds, decisions]);
  return work(settings) !== work(saved);
}
