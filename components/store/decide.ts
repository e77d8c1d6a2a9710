import { type Decision, type Settings, withDecision } from "../../lib/redact/settings";
import { counted } from "../../lib/text/format";
import { type Failure, toFailure } from "../../workers/failure";
import { showDialog } from "./dialogs";
import { ask } from "./engine";
import { loseLog, openLog, refuse, useLog } from "./log";
import { notify } from "./notices";
import { useProgress } from "./progress";
import { useSettings } from "./settings";

const STOPPED: Failure = { code: "cancelled", message: "The change was dropped and the log was read again." };

/** What to tell the user, perhaps after asking the worker what the change did. */
type Outcome = string | (() => Promise<string>);

let queue: Promise<unknown> = Promise.resolve();

/** Changes are made one after another, each to the result of the last. Gives whether it worked. */
export function decide(change: (settings: Settings) => Settings, done: Outcome): Promise<boolean> {
  return inTurn(() => applyChange(change, done));
}

/** For text as a view shows it, which may hold placeholders. */
export function removeShown(shown: string): void {
  inTurn(async () => {
    const decision: Decision = { action: "remove", text: await ask("reviewRawText", shown) };
    await applyChange(
      (settings) => withDecision(settings, decision),
      () => effectOf(decision),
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

export function addRemoval(decision: Decision): Promise<boolean> {
  return decide(
    (settings) => withDecision(settings, decision),
    () => effectOf(decision),
  );
}

/** A decision may match nothing, which must not pass for a removal. */
async function effectOf(decision: Decision): Promise<string> {
  const values = await ask("reviewValuesTakenBy", decision);
  if (values === 0) return "Added, but it matches nothing that is still in the log.";
  return decision.action === "remove"
    ? "Added. It is redacted wherever it occurs."
    : `Added. It redacts ${counted(values, "value")}.`;
}

export function keepEntry(id: number): void {
  inTurn(async () => {
    const decision = await ask("reviewKeepDecision", id);
    const outcome = async (): Promise<string> =>
      (await ask("reviewStays", id))
        ? "That value now stays in the log."
        : "Kept, but it is still not in the log: another value that is removed overlaps it wherever it stands.";
    const keep = (): void => void decide((settings) => withDecision(settings, decision), outcome);
    if (decision.action === "keep-credential") showDialog({ name: "keep-credential", keep });
    else keep();
  });
}

/** As one step for Undo. None may be a credential. */
export function keepEntries(ids: readonly number[]): void {
  inTurn(async () => {
    const decisions = await Promise.all(ids.map((id) => ask("reviewKeepDecision", id)));
    await applyChange((settings) => decisions.reduce(withDecision, settings), `Kept ${counted(ids.length, "value")}.`);
  });
}

export function removeEntry(id: number): void {
  inTurn(async () => {
    const settings = await ask("reviewSettingsRemoving", id);
    await applyChange(() => settings, "That value is removed.");
  });
}

/** Ends the worker, which works however busy it is, and reads the log again under the settings before. */
export async function stopApplying(): Promise<void> {
  loseLog(STOPPED);
  await openLog(useLog.getState().given);
  if (useLog.getState().opened) refuse(STOPPED);
}

/** Gives whether the work was done. If not, the user has been told why. */
export function inTurn(work: () => Promise<void>): Promise<boolean> {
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

async function applyChange(change: (settings: Settings) => Settings, done: Outcome): Promise<void> {
  const { settings, past } = useSettings.getState();
  await apply(change(settings), [...past, settings]);
  notify(typeof done === "string" ? done : await done(), { action: { label: "Undo", run: undo } });
}

export async function apply(settings: Settings, past: readonly Settings[]): Promise<void> {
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
