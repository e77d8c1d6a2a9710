import { FilePlus, FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted, formatBytes, formatCount, joined } from "../../lib/text/format";
import { accept, chooseMoreFiles, isSampleOpen, openInstead } from "../store/arrival";
import { closeDialog } from "../store/dialogs";
import { closeLog, useLog } from "../store/log";
import { useProject } from "../store/project";
import { countDecisions, hasUnsavedDecisions, useSettings } from "../store/settings";
import { saveSettings } from "../store/settings-file";
import type { Arrival } from "../store/sorting";
import { Button } from "../ui/controls/button";
import { Checkbox } from "../ui/controls/fields";
import { Dialog } from "../ui/layout/dialog";
import { Callout, ScrollArea } from "../ui/layout/panel";
import { chooseFolder } from "./intake";
import { PackList } from "./pack-list";
import { ProjectList } from "./project-list";

const SKIPPED_SHOWN = 10;

export function InputsDialog(): ReactNode {
  const { inputs = [], skipped = [] } = useLog((log) => log.opened) ?? {};
  const add = (
    <>
      <Button icon={FolderOpen} onClick={chooseFolder}>
        Learn from a folder
      </Button>
      <Button variant="primary" icon={FilePlus} data-autofocus onClick={chooseMoreFiles}>
        Add files
      </Button>
    </>
  );
  return (
    <Dialog title="Inputs" onClose={closeDialog} actions={add}>
      <ScrollArea label="Files of this log" className="max-h-72 rounded-lg border">
        <ol className="divide-y">
          {inputs.map(({ name, lines, bytes }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and the list never changes.
            <li key={index} className="flex justify-between gap-4 px-3 py-1.5">
              <span className="wrap-anywhere font-mono text-xs">{name}</span>
              <span className="shrink-0 text-muted text-xs tabular-nums">
                {counted(lines, "line")} · {formatBytes(bytes)}
              </span>
            </li>
          ))}
        </ol>
      </ScrollArea>
      <ProjectList className="mt-3" />
      <PackList className="mt-3" />
      {skipped.length > 0 && (
        <Callout
          tone="warning"
          className="mt-3"
          title={`${counted(skipped.length, "file")} of the archive: not analysed, and not exported`}
        >
          {skipped.slice(0, SKIPPED_SHOWN).map(({ name, reason }) => (
            <p key={name}>
              <span className="font-mono text-xs">{name}</span>: {reason}
            </p>
          ))}
          {skipped.length > SKIPPED_SHOWN && <p>And {formatCount(skipped.length - SKIPPED_SHOWN)} more.</p>}
        </Callout>
      )}
      <p className="mt-3 text-muted">
        The plan’s output, a second run and .tf files sharpen the diagnosis, and are exported with the log. Your
        project’s folder tells what is private and what you configured, and is not.
      </p>
    </Dialog>
  );
}

export function ArrivalDialog({ arrival }: { arrival: Arrival }): ReactNode {
  const { inputs } = arrival;
  const state = useSettings();
  const isReading = useLog((log) => log.opening !== undefined);
  const [decisions, taught] = [countDecisions(state.settings), useProject(({ project }) => project.length)];
  const isSample = isSampleOpen();
  const [carryOver, setCarryOver] = useState(taught > 0 || (hasUnsavedDecisions(state) && !isSample));
  const carried = [
    ...(decisions > 0 ? [`my ${counted(decisions, "decision")}`] : []),
    ...(taught > 0 ? [`the ${counted(taught, "file")} to learn from`] : []),
  ];
  const usual = { variant: "primary", "data-autofocus": true } as const;

  const actions = (
    <>
      <Button {...(isSample && usual)} onClick={() => openInstead(arrival, carryOver)}>
        Open as a new log
      </Button>
      <Button {...(!isSample && usual)} onClick={() => accept(arrival)}>
        Add to this log
      </Button>
    </>
  );
  return (
    <Dialog title={isReading ? "A log is being read" : "A log is already open"} onClose={closeDialog} actions={actions}>
      <p className="wrap-anywhere">
        Does <b>{inputs.length === 1 ? inputs[0].name : `this set of ${inputs.length} files`}</b> belong with it? Inputs
        of one log are analysed together and share their placeholders. A new log closes this one.
      </p>
      {carried.length > 0 && (
        <Checkbox className="mt-3" checked={carryOver} onChange={setCarryOver}>
          Apply {joined(carried)} to a new log too
        </Checkbox>
      )}
    </Dialog>
  );
}

/** If something could not be saved, the log stays open beneath the notice that says so. */
async function saveAndClose(): Promise<void> {
  if (await saveSettings(false)) closeLog();
  else closeDialog();
}

export function CloseDialog(): ReactNode {
  const actions = (
    <>
      <Button data-autofocus onClick={closeDialog}>
        Keep working
      </Button>
      <Button variant="danger" onClick={() => closeLog()}>
        Discard and close
      </Button>
      <Button variant="primary" onClick={saveAndClose}>
        Save and close
      </Button>
    </>
  );
  return (
    <Dialog title="Your review decisions are not saved" onClose={closeDialog} actions={actions}>
      tfsift keeps nothing once a log is closed. Save the decisions as a private settings file to use them again.
    </Dialog>
  );
}
