import { readFileSync } from "node:fs";
import { Problem } from "../lib/base/errors";
import { oncePer } from "../lib/base/once";
import { isPackText, type Pack, withPack } from "../lib/packs/pack";
import { KIND_INFO } from "../lib/redact/kinds";
import { DEFAULT_SETTINGS, keptCredentialKinds, layered, lostMapNotice, type Settings } from "../lib/redact/settings";
import { encodingOf } from "../lib/source/encoding";
import type { ReadingOptions } from "./options";
import { Status } from "./status";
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
    const earlier = all.settings;
    try {
      if (isPackText(text)) all.packs = withPack(all.packs, (await import("../lib/packs/parse")).parsePack(text));
      else Object.assign(all, { settings: layered(all.settings, text), isChosen: true });
    } catch (error) {
      throw error instanceof Problem ? new Problem(error.code, `${path}: ${error.message}`) : error;
    }
    const lost = lostMapNotice(earlier, all.settings);
    if (lost) warn(`${path}: ${lost}`);
  }
  for (const kind of keptCredentialKinds(all.settings)) {
    warn(
      `the settings leave credentials in the output, where anyone who reads it can use them: ${KIND_INFO[kind].label}`,
    );
  }
  return { ...all, settings: { ...all.settings, profile: profile ?? all.settings.profile } };
});

/** Even under `--quiet`. */
function warn(text: string): void {
  new Status().note(`warning: ${text}`);
}
