// What becomes of files that arrive: inputs are opened, settings layered, and a project's files learnt from.
import { counted } from "../../lib/text/format";
import { toFailure } from "../../workers/failure";
import type { Given } from "../../workers/given";
import { pickFiles } from "../ui/controls/files";
import { closeDialog, showDialog, useDialog } from "./dialogs";
import { closeLog, openLog, presentInputs, refuse, useLog } from "./log";
import { dismissError, notify } from "./notices";
import { loadPack } from "./pack-file";
import { addToProject, forgetProject, useProject } from "./project";
import { countDecisions, useSettings } from "./settings";
import { loadSettings } from "./settings-file";
import { type Arrival, type Folder, foundFile, packTextOf, settingsText, sortArrival } from "./sorting";

const NOTHING: Arrival = { inputs: [], settings: [], packs: [], project: [] };

/** With a log open or being read, only the user knows whether new inputs belong to it. */
export function receive(given: readonly Given[], folders?: Promise<Folder[]>): Promise<void> {
  return orRefuse(async () => {
    const arrival = await sortArrival(given, await folders);
    if (arrival.inputs.length === 0 || !presentInputs()) return accept(arrival);
    const hasWork = countDecisions(useSettings.getState().settings) + useProject.getState().project.length > 0;
    if (isSampleOpen() && !hasWork) return openInstead(arrival, false);
    const { dialog } = useDialog.getState();
    showDialog({ name: "arrival", arrival: dialog?.name === "arrival" ? merged(dialog.arrival, arrival) : arrival });
  });
}

export function isSampleOpen(): boolean {
  return presentInputs()?.some((one) => "sample" in one) ?? false;
}

/** Nothing of it is applied before this, so that it applies to the log that the user chose. */
export async function accept({ inputs, settings, packs, project }: Arrival): Promise<void> {
  closeDialog();
  dismissError();
  for (const pack of packs) if (!(await loadPack(pack))) return;
  const loaded = settings.length > 0 ? await loadSettings(settings) : undefined;
  if (settings.length > 0 && !loaded) return;
  if (project.length > 0) addToProject(project);

  const present = presentInputs();
  const isStale = project.length > 0 || (loaded && useLog.getState().opening);
  const { serial } = useLog.getState();
  const reads = inputs.length > 0 || (present && isStale);
  if (reads) await openLog([...(present ?? []), ...inputs]);
  else if (loaded || project.length > 0) useLog.setState({ failure: undefined });
  // If the reading failed, the user is being told why.
  if (reads && useLog.getState().serial === serial) return;
  if (loaded) notify(loaded.text, reads ? { tone: loaded.tone } : loaded);
  else if (project.length > 0) notify(`${counted(project.length, "file")} to learn from, and never to be exported.`);
}

export function openInstead(arrival: Arrival, keepDecisions: boolean): Promise<void> {
  closeLog({ keepDecisions });
  return accept(arrival);
}

/** For a button that says that the files belong to the open log. */
export function chooseMoreFiles(): Promise<void> {
  return orRefuse(async () => {
    const files = await pickFiles({ multiple: true });
    if (files.length > 0) await accept(await sortArrival(files));
  });
}

export function chooseSettings(): Promise<void> {
  return orRefuse(async () => {
    const [file] = await pickFiles({ accept: ".json,application/json" });
    if (!file) return;
    const pack = await packTextOf(file);
    if (pack) await accept({ ...NOTHING, packs: [pack] });
    else await accept({ ...NOTHING, settings: [await settingsText(foundFile(file.name, file))] });
  });
}

export function dropProject(): void {
  forgetProject();
  const present = presentInputs();
  if (present) openLog([...present]);
}

function merged(one: Arrival, other: Arrival): Arrival {
  return {
    inputs: [...one.inputs, ...other.inputs],
    settings: [...one.settings, ...other.settings],
    packs: [...one.packs, ...other.packs],
    project: [...one.project, ...other.project],
  };
}

function orRefuse(work: () => Promise<void>): Promise<void> {
  return work().catch((error: unknown) => {
    closeDialog();
    refuse(toFailure(error));
  });
}
