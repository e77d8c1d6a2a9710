import { proxy } from "comlink";
import { create } from "zustand";
import { PROFILES, type Profile, type Settings, withoutKeptCredentials } from "../../lib/redact/settings";
import type { ProjectFile } from "../../lib/source/project";
import type { OpenedLog } from "../../workers/api";
import type { EngineClient } from "../../workers/client";
import { type Failure, toFailure } from "../../workers/failure";
import type { Given } from "../../workers/given";
import { closeDialog } from "./dialogs";
import { connect, disconnect, takeWorker, warmUp } from "./engine";
import { dismissNotice, notify } from "./notices";
import { usePacks } from "./packs";
import { advance, useProgress } from "./progress";
import { forgetProject, useProject } from "./project";
import { resetRoute, useRoute } from "./route";
import { forgetDecisions, forgetKeptCredentials, useSettings } from "./settings";

export interface LogState {
  /** What is being read. An open log stays open beneath it until that has worked. */
  opening?: readonly Given[];
  opened?: OpenedLog;
  /** What the open log was read from, or what last failed. */
  given: readonly Given[];
  /** What was last read to its end, until it is closed. */
  read?: readonly Given[];
  /** Why no log is open. */
  failure?: Failure;
  /** Rises with each log that is opened. */
  serial: number;
  /** Rises whenever the redacted text changes, which makes every earlier answer of the worker stale. */
  revision: number;
}

export const useLog = create<LogState>(() => ({ given: [], serial: 0, revision: 0 }));

let incoming: EngineClient | undefined;
/** What the open log has learnt from. */
let taught: readonly ProjectFile[] = [];
/** The user's own profile, while the open bundle or slice has put a milder one in its place. */
let lowered: { from: Profile; to: Profile } | undefined;

/** Reads these inputs under the present settings, in place of any that are still being read. */
export async function openLog(given: readonly Given[]): Promise<void> {
  incoming?.close();
  dismissNotice();
  closeDialog();
  useProgress.setState({ progress: undefined });
  useLog.setState({ opening: given, failure: undefined });
  let client: EngineClient | undefined;
  try {
    incoming = client = takeWorker();
    const settings = settingsFor(given);
    const { project } = useProject.getState();
    const opened = await client.call("open", given, settings, proxy(advance), usePacks.getState().packs, project);
    if (incoming === client) show(client, given, opened, settings.profile);
  } catch (error) {
    if (!client || incoming === client) abandonOpening(toFailure(error));
  }
}

/** What is being read, or else what is open. */
export function presentInputs(): readonly Given[] | undefined {
  const { opening, opened, given } = useLog.getState();
  return opening ?? (opened && given);
}

function settingsFor(given: readonly Given[]): Settings {
  const settings = underOwnProfile(useSettings.getState().settings);
  return given === useLog.getState().read ? settings : withoutKeptCredentials(settings);
}

function underOwnProfile(settings: Settings): Settings {
  return settings.profile === lowered?.to ? { ...settings, profile: lowered.from } : settings;
}

function show(client: EngineClient, given: readonly Given[], opened: OpenedLog, asked: Profile): void {
  const before = useLog.getState();
  const isSameLog = before.opened !== undefined || given === before.read;
  incoming = undefined;
  taught = useProject.getState().project;
  // Or Undo would bring a bundle's profile back, over the raw log that has joined it.
  useSettings.setState(({ past }) => ({ past: past.map(underOwnProfile) }));
  lowered =
    PROFILES.indexOf(opened.profile) < PROFILES.indexOf(asked) ? { from: asked, to: opened.profile } : undefined;
  connect(client, loseLog);
  if (given !== before.read) forgetKeptCredentials();
  useSettings.setState(({ settings }) => ({ settings: { ...settings, profile: opened.profile } }));
  resetRoute(isSameLog ? useRoute.getState().view : opened.startsOn);
  useLog.setState({
    opening: undefined,
    opened,
    given,
    read: given,
    serial: before.serial + 1,
    revision: before.revision + 1,
  });
}

export function cancelOpening(): void {
  abandonOpening({ code: "cancelled", message: "Reading was cancelled, and nothing of that file was kept." });
}

function abandonOpening(failure: Failure): void {
  const { opened, opening = [] } = useLog.getState();
  incoming?.close();
  incoming = undefined;
  useProgress.setState({ progress: undefined });
  useLog.setState(opened ? { opening: undefined } : { opening: undefined, given: opening, failure });
  if (opened) {
    useProject.setState({ project: taught });
    refuse(failure);
  }
  warmUp();
}

/** Says why something cannot be opened, and leaves any log that is open or being read alone. */
export function refuse(failure: Failure): void {
  const { opened, opening } = useLog.getState();
  if (opened || opening) notify(failure.message, { tone: failure.code === "cancelled" ? undefined : "danger" });
  else useLog.setState({ failure });
}

/** The decisions stay, and so does what the log was read from, for another try. */
export function loseLog(failure: Failure): void {
  disconnect();
  dismissNotice();
  closeDialog();
  useLog.setState({ opened: undefined, failure });
  warmUp();
}

export function closeLog({ keepDecisions = false } = {}): void {
  useSettings.setState(({ settings, past }) => ({
    settings: underOwnProfile(settings),
    past: past.map(underOwnProfile),
  }));
  lowered = undefined;
  taught = [];
  if (!keepDecisions) {
    forgetDecisions();
    forgetProject();
  }
  incoming?.close();
  incoming = undefined;
  disconnect();
  dismissNotice();
  closeDialog();
  resetRoute();
  useLog.setState({ opening: undefined, opened: undefined, given: [], read: undefined, failure: undefined });
  warmUp();
}
