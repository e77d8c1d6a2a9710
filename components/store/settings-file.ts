import { Problem } from "../../lib/base/errors";
import { parseSettings } from "../../lib/redact/settings";
import type { Given } from "../../workers/given";
import { pickFiles, saveFile } from "../ui/controls/files";
import { apply, inTurn } from "./decide";
import { ask } from "./engine";
import { useLog } from "./log";
import { notify } from "./notices";
import { loadPack, packTextOf } from "./pack-file";
import { useSettings } from "./settings";

const MAX_SETTINGS_BYTES = 200_000_000;
const SETTINGS_START = /^\s*\{\s*"tfsift"\s*:\s*"settings"/;
const START_LENGTH = 100;

export function saveSettings(withPlaceholders: boolean): Promise<boolean> {
  return inTurn(async () => {
    const { text } = await ask("saveSettings", withPlaceholders);
    saveFile(new Blob([text], { type: "application/json" }), "tfsift-settings.private.json");
    useSettings.setState(({ settings }) => ({ saved: settings }));
    notify("Saved. Keep that file private: it can hold the values that were removed.");
  });
}

export async function chooseSettings(): Promise<void> {
  const [file] = await pickFiles({ accept: ".json,application/json" });
  const pack = file && (await packTextOf(file));
  if (pack) await loadPack(pack);
  else if (file) await loadSettings(file);
}

/**
 * Loads any settings and packs among these and gives the rest, since as an input the private file would be exported.
 * If they cannot be loaded it gives none: the log would show what the user has decided to remove.
 */
export async function withoutSettings(given: readonly Given[]): Promise<Given[]> {
  const rest: Given[] = [];
  for (const one of given) {
    const pack = await packTextOf(one);
    if (pack !== undefined) {
      if (!(await loadPack(pack))) return [];
    } else if ("sample" in one || !SETTINGS_START.test(await startOf(one))) rest.push(one);
    else if (!(await loadSettings(one instanceof Blob ? one : new Blob([one.text])))) return [];
  }
  return rest;
}

// A file that cannot be read is reported by whatever opens it next.
async function startOf(one: Blob | { text: string }): Promise<string> {
  if (!(one instanceof Blob)) return one.text.slice(0, START_LENGTH);
  return one
    .slice(0, START_LENGTH)
    .text()
    .catch(() => "");
}

function loadSettings(file: Blob): Promise<boolean> {
  return inTurn(async () => {
    if (file.size > MAX_SETTINGS_BYTES) throw new Problem("bad-settings", "That is too large to be a settings file.");
    const loaded = parseSettings(await file.text());
    const { settings, past } = useSettings.getState();
    if (useLog.getState().opened) await apply(loaded, [...past, settings]);
    useSettings.setState({ settings: loaded, saved: loaded });
    notify("The settings were loaded.");
  });
}
