import { create } from "zustand";
import { DEFAULT_SETTINGS, type Settings } from "../../lib/redact/settings";

export interface SettingsState {
  /** What the redaction follows. They live on the page, so they outlast any worker. */
  settings: Settings;
  /** What the worker is busy applying. */
  applying: Settings | undefined;
  /** For undo, the latest last. */
  past: readonly Settings[];
  /** What was last saved or loaded. */
  saved: Settings;
}

const UNTOUCHED: SettingsState = { settings: DEFAULT_SETTINGS, applying: undefined, past: [], saved: DEFAULT_SETTINGS };

export const useSettings = create<SettingsState>(() => UNTOUCHED);

/** What controls should show, so that they answer a click at once. */
export function useWantedSettings(): Settings {
  return useSettings((state) => state.applying ?? state.settings);
}

export function forgetDecisions(): void {
  useSettings.setState(UNTOUCHED);
}

/** A credential is kept by its placeholder, which stands for another one as soon as the inputs differ. */
export function withoutKeptCredentials(settings: Settings): Settings {
  return { ...settings, decisions: settings.decisions.filter(({ action }) => action !== "keep-credential") };
}

export function forgetKeptCredentials(): void {
  const { settings, past, saved } = useSettings.getState();
  useSettings.setState({
    settings: withoutKeptCredentials(settings),
    past: past.map(withoutKeptCredentials),
    saved: withoutKeptCredentials(saved),
  });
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
