import { type Decision, type Settings, withDecision, withoutDecision } from "../../lib/redact/settings";
import { counted } from "../../lib/text/format";
import { type Failure, toFailure } from "../../workers/failure";
import { showDialog } from "./dialogs";
import { ask } from "./engine";
import { loseLog, openLog, refuse, useLog } from "./log";
import { notify } from "./notices";
import { useProgress } from "./progress";
import { useSettings } from "./settings";

const STOPPED: Failure = { code: "cancelled", message: "The change was dropped and the log was read again." };

/** What to tell the user, perhaps by how many more values are removed than before. */
type Outcome = string | ((gained: number) => string);

const shownTexts = new WeakMap<Decision, string>();
let queue: Promise<unknown> = Promise.resolve();

/** Changes are made one after another, each to the result of the last. Gives whether it worked. */
export function decide(change: (settings: Settings) => Settings, done: Outcome): Promise<boolean> {
  return inTurn(() => applyChange(change, done));
}

/** For text as a view shows it, which may hold placeholders. */
export function removeShown(shown: string): void {
  inTurn(async () => {
    const decision: Decision = { action: "remove", text: await ask("reviewRawText", shown) };
    shownTexts.set(decision, shown);
    await applyChange((settings) => withDecision(settings, decision), "That is now redacted everywhere.");
  });
}

/** The decision's text as it was shown when it was chosen. */
export function shownTextOf(decision: Decision): string {
  return shownTexts.get(decision) ?? decision.text;
}

export function undo(): Promise<boolean> {
  return inTurn(async () => {
    const { past } = useSettings.getState();
    const before = past.at(-1);
    if (before) await apply(before, past.slice(0, -1));
    notify(before ? "Undone." : "There is nothing to undo.");
  });
}

/** A key or an expression may match nothing, which must not pass for a removal. */
export function addRemoval(decision: Decision): Promise<boolean> {
  return decide(
    (settings) => withDecision(settings, decision),
    (gained) => {
      if (decision.action === "remove") return "Added. It is redacted wherever it occurs.";
      return gained > 0
        ? `Added. It redacts ${counted(gained, "more value")}.`
        : "Added, but it matches nothing that is not redacted already.";
    },
  );
}

export function keepEntry(id: number): void {
  inTurn(async () => {
    const decision = await ask("reviewKeepDecision", id);
    const keep = (): void =>
      void decide((settings) => withDecision(settings, decision), "That value now stays in the log.");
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
  const gained = await apply(change(settings), [...past, settings]);
  notify(typeof done === "string" ? done : done(gained), { action: { label: "Undo", run: undo } });
}

export async function apply(settings: Settings, past: readonly Settings[]): Promise<number> {
  useSettings.setState({ applying: settings });
  useProgress.setState({ progress: undefined });
  try {
    const gained = await ask("update", settings);
    useSettings.setState({ settings, past });
    useLog.setState(({ revision }) => ({ revision: revision + 1 }));
    return gained;
  } finally {
    useSettings.setState({ applying: undefined });
  }
}
