import { readFileSync } from "node:fs";
import { Problem } from "../lib/base/errors";
import { oncePer } from "../lib/base/once";
import { isPackText, type Pack, withPack } from "../lib/packs/pack";
import { DEFAULT_SETTINGS, parseSettings, type Settings, withDecision } from "../lib/redact/settings";
import { encodingOf } from "../lib/source/encoding";
import type { ReadingOptions } from "./options";
import { attempt } from "./system";

/** What `--config` and `--profile` say together. */
export interface Config {
  settings: Settings;
  packs: Pack[];
  /** The user gave a profile or settings, so a bundle's own profile does not count. */
  isChosen: boolean;
}

/** Each file is read once, since it may be a pipe. Later files win. */
export const configOf = oncePer(async ({ config = [], profile }: ReadingOptions): Promise<Config> => {
  const all: Config = { settings: DEFAULT_SETTINGS, packs: [], isChosen: profile !== undefined };
  for (const path of config) {
    const bytes = attempt(`Cannot read ${path}`, () => readFileSync(path));
    const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
    try {
      if (isPackText(text)) all.packs = withPack(all.packs, (await import("../lib/packs/parse")).parsePack(text));
      else Object.assign(all, { settings: layered(all.settings, text), isChosen: true });
    } catch (error) {
      throw error instanceof Problem ? new Problem(error.code, `${path}: ${error.message}`) : error;
    }
  }
  return { ...all, settings: { ...all.settings, profile: profile ?? all.settings.profile } };
});

function layered(earlier: Settings, text: string): Settings {
  const later = parseSettings(text);
  if (earlier === DEFAULT_SETTINGS) return later;
  return {
    ...later.decisions.reduce(withDecision, earlier),
    profile: "profile" in JSON.parse(text) ? later.profile : earlier.profile,
    kinds: { ...earlier.kinds, ...later.kinds },
    // Two logs number their placeholders apart, so two lists would clash.
    placeholders: later.placeholders.length > 0 ? later.placeholders : earlier.placeholders,
  };
}
