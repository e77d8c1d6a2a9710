import { type ReactNode, useState } from "react";
import { CopyButton } from "../ui/controls/copy-button";
import { Segmented } from "../ui/controls/fields";
import { Heading } from "../ui/layout/panel";

// The plan goes to standard output and the log to standard error. The diagnosis needs both.
const COMMANDS = {
  bash: "TF_LOG=DEBUG terraform plan -no-color > run.log 2>&1",
  powershell:
    '$env:TF_LOG = "DEBUG"; $env:TF_LOG_PATH = "run.log"\nterraform plan -no-color | Tee-Object plan.txt\nRemove-Item Env:TF_LOG, Env:TF_LOG_PATH',
};

const SHELLS = [
  { value: "bash", label: "bash, zsh" },
  { value: "powershell", label: "PowerShell" },
] as const;

export function CaptureHelp(): ReactNode {
  const [shell, setShell] = useState<keyof typeof COMMANDS>("bash");
  return (
    <section aria-labelledby="capture">
      <div className="mb-2 flex flex-wrap items-center justify-between gap-2">
        <Heading id="capture">No log yet? Capture one</Heading>
        <Segmented label="Shell" value={shell} options={SHELLS} onChange={setShell} />
      </div>
      <div className="flex items-start gap-2 rounded-lg border bg-surface p-2 pl-3">
        <pre className="wrap-anywhere flex-1 whitespace-pre-wrap py-0.5 font-mono text-xs">{COMMANDS[shell]}</pre>
        <CopyButton size="sm" text={COMMANDS[shell]} />
      </div>
      <p className="mt-2 text-muted">
        {shell === "bash"
          ? "To record an apply and still see its prompt, end the line with "
          : "Then drop both files here."}
        {shell === "bash" && (
          <code className="whitespace-nowrap font-mono text-ink text-xs">2&gt;&amp;1 | tee run.log</code>
        )}
        {shell === "bash" && " instead."} For OpenTofu, write <code className="font-mono text-ink text-xs">tofu</code>.
        With the command,{" "}
        <code className="whitespace-nowrap font-mono text-ink text-xs">tfsift run -- terraform plan</code> does it all.
      </p>
    </section>
  );
}
