import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted, formatBytes, formatCount } from "../../lib/text/format";
import type { Given } from "../../workers/given";
import { closeDialog } from "../store/dialogs";
import { addToLog, closeLog, openLog, useLog } from "../store/log";
import { countDecisions, hasUnsavedDecisions, useSettings } from "../store/settings";
import { saveSettings, withoutSettings } from "../store/settings-file";
import { Button } from "../ui/controls/button";
import { Checkbox } from "../ui/controls/fields";
import { pickFiles } from "../ui/controls/files";
import { Dialog } from "../ui/layout/dialog";
import { Callout, ScrollArea } from "../ui/layout/panel";

import { PackList } from "./pack-list";

const SKIPPED_SHOWN = 10;

export function InputsDialog(): ReactNode {
  const { inputs = [], skipped = [] } = useLog((log) => log.opened) ?? {};
  const add = (
    <Button
      variant="primary"
      icon={FilePlus}
      data-autofocus
      onClick={async () => addToLog(await withoutSettings(await pickFiles({ multiple: true })))}
    >
      Add files
    </Button>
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
        The plan’s output, a second run and your .tf files all sharpen the diagnosis. They share one set of placeholders
        with the log.
      </p>
    </Dialog>
  );
}

export function ArrivalDialog({ given }: { given: readonly Given[] }): ReactNode {
  const state = useSettings();
  const decisions = countDecisions(state.settings);
  const [carryOver, setCarryOver] = useState(hasUnsavedDecisions(state));

  function openInstead(): void {
    closeLog({ keepDecisions: carryOver });
    openLog(given);
  }

  const actions = (
    <>
      <Button onClick={openInstead}>Open as a new log</Button>
      <Button variant="primary" data-autofocus onClick={() => addToLog(given)}>
        Add to this log
      </Button>
    </>
  );
  return (
    <Dialog title="A log is already open" onClose={closeDialog} actions={actions}>
      <p className="wrap-anywhere">
        Does <b>{given.length === 1 ? given[0].name : `this set of ${given.length} files`}</b> belong with it? Inputs of
        one log are analysed together and share their placeholders. A new log closes this one.
      </p>
      {decisions > 0 && (
        <Checkbox className="mt-3" checked={carryOver} onChange={setCarryOver}>
          Apply my {counted(decisions, "decision")} to a new log too
        </Checkbox>
      )}
    </Dialog>
  );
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
      <Button variant="primary" onClick={async () => (await saveSettings(false)) && closeLog()}>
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
