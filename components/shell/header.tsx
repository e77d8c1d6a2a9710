import { Files, Keyboard, Package, SunMoon, X } from "lucide-react";
import type { ReactNode } from "react";
import { counted, formatBytes } from "../../lib/text/format";
import type { OpenedLog } from "../../workers/api";
import { showDialog } from "../store/dialogs";
import { closeLog, useLog } from "../store/log";
import { hasUnsavedDecisions, useSettings } from "../store/settings";
import { Button, IconButton } from "../ui/controls/button";
import { switchTheme } from "./theme";
import { ViewTabs } from "./view-tabs";

export function Header(): ReactNode {
  const opened = useLog((log) => (log.opening ? undefined : log.opened));
  const serial = useLog((log) => log.serial);
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-3 border-b px-3">
      <p className="flex h-11 items-center gap-2 font-semibold text-base tracking-tight">
        <svg aria-hidden="true" viewBox="0 0 32 32" className="size-5.5">
          <rect width="32" height="32" rx="7" className="fill-accent" />
          <path d="M7 10h18M10.5 16h11M14 22h4" strokeWidth="3" strokeLinecap="round" className="stroke-on-accent" />
        </svg>
        tfsift
      </p>
      {opened && <ViewTabs key={serial} />}
      <div className="flex min-w-0 flex-1 basis-0 items-center justify-end gap-0.5">
        {opened && opened.bundles.length > 0 && (
          <IconButton
            icon={Package}
            label="About this bundle, and its note"
            onClick={() => showDialog({ name: "bundle" })}
          />
        )}
        {opened && <LogName inputs={opened.inputs} />}
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          className="max-md:hidden"
          onClick={() => showDialog({ name: "shortcuts" })}
        />
        <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </header>
  );
}

function LogName({ inputs }: Pick<OpenedLog, "inputs">): ReactNode {
  // An archive is known by its own name, not by that of its first entry.
  const archive = useLog(({ given }) =>
    inputs.length > given.length && given[0] instanceof File ? given[0].name : "",
  );
  const bytes = inputs.reduce((sum, input) => sum + input.bytes, 0);
  return (
    <div className="mr-2 flex min-w-0 items-center rounded-md border bg-sunken">
      <Button
        variant="quiet"
        icon={Files}
        title="List the inputs, or add more"
        className="min-w-0 shrink!"
        onClick={() => showDialog({ name: "inputs" })}
      >
        <span className="max-w-64 truncate text-ink">{archive || inputs[0].name}</span>
        {inputs.length > 1 && <span>{archive ? counted(inputs.length, "file") : `+${inputs.length - 1}`}</span>}
        <span className="font-normal max-sm:hidden">
          {inputs.length > 1 && "· "}
          {formatBytes(bytes)}
        </span>
      </Button>
      <IconButton icon={X} label="Close the log" onClick={askToClose} />
    </div>
  );
}

function askToClose(): void {
  if (hasUnsavedDecisions(useSettings.getState())) showDialog({ name: "close" });
  else closeLog();
}
