import { EyeOff, FileText, Stethoscope, WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../lib/text/format";
import { chooseFolder, chooseLog } from "../shell/intake";
import { PackList } from "../shell/pack-list";
import { ProjectList } from "../shell/project-list";
import { chooseSettings } from "../store/arrival";
import { useLog } from "../store/log";
import { countDecisions, forgetDecisions, useSettings } from "../store/settings";
import { Button, LinkButton } from "../ui/controls/button";
import { Input } from "../ui/controls/fields";
import { Callout } from "../ui/layout/panel";
import { CaptureHelp } from "./capture-help";
import { FailureNotice } from "./failure-notice";
import { Samples } from "./samples";

const PROMISES = [
  {
    icon: WifiOff,
    title: "Stays on this machine",
    text: "The page is barred from making connections, works offline, and keeps nothing once the tab is closed.",
  },
  {
    icon: EyeOff,
    title: "Found once, gone everywhere",
    text: "Each secret gets one placeholder in every spelling, so the log still tells the same story.",
  },
  {
    icon: Stethoscope,
    title: "Names the bug",
    text: "Requests are paired with responses and set beside the plan diff, with the lines that prove each finding.",
  },
];

export function OpenScreen(): ReactNode {
  const failure = useLog((log) => log.failure);
  return (
    <div className="flex flex-1 shrink-0 bg-sunken px-4 py-6">
      <div className="m-auto flex w-full max-w-3xl flex-col gap-5">
        <div>
          <h1 className="text-balance font-semibold text-2xl tracking-tight sm:text-3xl">
            Share a Terraform debug log, not your secrets
          </h1>
          <p className="mt-2 text-base text-muted">
            tfsift removes credentials and account details from a Terraform or OpenTofu log, and names the provider bug
            in it. It all happens in this tab: nothing is uploaded.
          </p>
        </div>
        {failure && <FailureNotice failure={failure} />}
        <KeptDecisions />
        <ProjectList />
        <PackList />
        <DropZone />
        <Samples />
        <CaptureHelp />
        <ul className="grid gap-5 border-t pt-5 sm:grid-cols-3">
          {PROMISES.map(({ icon: Icon, title, text }) => (
            <li key={title}>
              <p className="flex items-center gap-1.5 font-semibold">
                <Icon aria-hidden className="size-4 text-accent" />
                {title}
              </p>
              <p className="mt-0.5 text-muted">{text}</p>
            </li>
          ))}
        </ul>
        <a
          href={`${process.env.TFSIFT_ROOT}third-party-notices.txt`}
          target="_blank"
          rel="noreferrer"
          className="self-start text-muted text-xs underline decoration-line-strong underline-offset-2 hover:text-ink"
        >
          Licences of the parts that tfsift is built with
        </a>
      </div>
    </div>
  );
}

function DropZone(): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 rounded-xl border-2 border-line-strong/50 border-dashed bg-surface px-4 py-6 text-center">
      <FileText aria-hidden className="mb-1 size-7 text-accent" strokeWidth={1.5} />
      <p className="font-semibold text-base">Drop a log anywhere on this page</p>
      <p className="text-muted">
        Plain, gzipped or zipped, up to gigabytes. Add the plan’s output and .tf files if you have them.
      </p>
      <div className="my-3 flex flex-wrap justify-center gap-2">
        <Button variant="primary" size="lg" onClick={chooseLog}>
          Choose files
        </Button>
        <Input
          data-paste-target
          label="Paste a log or an issue"
          placeholder="or paste a log or an issue here"
          value=""
          onChange={() => undefined}
          className="h-9! w-56 text-center"
        />
      </div>
      <p className="text-muted text-xs">
        Drop or <LinkButton onClick={chooseFolder}>choose your project’s folder</LinkButton> too: it tells what is
        private, and is never exported.
      </p>
      <p className="text-muted text-xs">
        Following up on an earlier log? <LinkButton onClick={chooseSettings}>Load your settings</LinkButton> first. A
        provider’s pack can be dropped here too.
      </p>
    </div>
  );
}

function KeptDecisions(): ReactNode {
  const count = useSettings((state) => countDecisions(state.settings));
  if (count === 0) return null;
  const actions = <Button onClick={forgetDecisions}>Discard them</Button>;
  return (
    <Callout actions={actions}>
      Your settings ({counted(count, "decision")}) are kept, and will apply to the log that you open next.
    </Callout>
  );
}
