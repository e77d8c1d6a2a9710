import { Problem } from "../../lib/errors";
import { type Decision, parseSettings, type Settings, withDecision, withoutDecision } from "../../lib/redact/settings";
import { type Failure, toFailure } from "../../workers/failure";
import { pickFiles, saveFile } from "../ui/files";
import { showDialog } from "./dialogs";
import { ask } from "./engine";
import { loseLog, openLog, refuse, useLog } from "./log";
import { notify } from "./notices";
import { useProgress } from "./progress";
import { useSettings } from "./settings";

const MAX_SETTINGS_BYTES = 200_000_000;

const STOPPED: Failure = { code: "cancelled", message: "The change was dropped and the log was read again." };

let queue: Promise<unknown> = Promise.resolve();

/** Changes are made one after another, each to the result of the last. Gives whether it worked. */
export function decide(change: (settings: Settings) => Settings, done: string): Promise<boolean> {
  return inTurn(() => applyChange(change, done));
}

/** For text as a view shows it, which may hold placeholders. */
export function removeShown(shown: string): void {
  inTurn(async () => {
    const text = await ask("reviewRawText", shown);
    await applyChange(
      (settings) => withDecision(settings, { action: "remove", text }),
      "That is now redacted everywhere.",
    );
  });
}

export function undo(): Promise<boolean> {
  return inTurn(async () => {
    const { past } = useSettings.getState();
    const before = past.at(-1);
    if (before) await apply(before, past.slice(0, -1));
    notify(before ? "Undone." : "There is nothing to undo.");
  });
}

export function addDecision(decision: Decision, done: string): Promise<boolean> {
  return decide((settings) => withDecision(settings, decision), done);
}

export function keepEntry(id: number): void {
  inTurn(async () => {
    const decision = await ask("reviewKeepDecision", id);
    const keep = (): void => void addDecision(decision, "That value now stays in the log.");
    if (decision.action === "keep-credential") showDialog({ name: "keep-credential", keep });
    else keep();
  });
}

export function removeEntryAgain(id: number): void {
  inTurn(async () => {
    const decision = await ask("reviewKeepDecision", id);
    await applyChange((settings) => withoutDecision(settings, decision), "That value is removed again.");
  });
}

/** Ends the worker, which works however busy it is, and reads the log again under the settings before. */
export async function stopApplying(): Promise<void> {
  loseLog(STOPPED);
  await openLog(useLog.getState().given);
  if (useLog.getState().opened) refuse(STOPPED);
}

export function saveSettings(withPlaceholders: boolean): Promise<boolean> {
  return inTurn(async () => {
    const text = await ask("saveSettings", withPlaceholders);
    saveFile(new Blob([text], { type: "application/json" }), "tfsift-settings.private.json");
    useSettings.setState(({ settings }) => ({ saved: settings }));
    notify("Saved. Keep that file private: it can hold the values that were removed.");
  });
}

export async function loadSettings(): Promise<void> {
  const [file] = await pickFiles({ accept: ".json,application/json" });
  if (!file) return;
  await inTurn(async () => {
    if (file.size > MAX_SETTINGS_BYTES) throw new Problem("bad-settings", "That is too large to be a settings file.");
    const loaded = parseSettings(await file.text());
    const { settings, past } = useSettings.getState();
    if (useLog.getState().opened) await apply(loaded, [...past, settings]);
    useSettings.setState({ settings: loaded, saved: loaded });
    notify("The settings were loaded.");
  });
}

function inTurn(work: () => Promise<void>): Promise<boolean> {
  const { serial } = useLog.getState();
  const result = queue.then(async () => {
    // It was meant for a log that has since been replaced.
    if (serial !== useLog.getState().serial) return false;
    try {
      await work();
      return true;
    } catch (error) {
      const { code, message } = toFailure(error);
      // A lost worker or file is reported by the first screen.
      if (!["cancelled", "worker", "unreadable"].includes(code)) notify(message, { tone: "danger" });
      return false;
    }
  });
  queue = result;
  return result;
}

async function applyChange(change: (settings: Settings) => Settings, done: string): Promise<void> {
  const { settings, past } = useSettings.getState();
  await apply(change(settings), [...past, settings]);
  notify(done, { action: { label: "Undo", run: undo } });
}

async function apply(settings: Settings, past: readonly Settings[]): Promise<void> {
  useSettings.setState({ applying: settings });
  useProgress.setState({ progress: undefined });
  try {
    await ask("update", settings);
    useSettings.setState({ settings, past });
    useLog.setState(({ revision }) => ({ revision: revision + 1 }));
  } finally {
    useSettings.setState({ applying: undefined });
  }
}
