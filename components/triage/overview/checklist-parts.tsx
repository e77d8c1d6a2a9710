import { Check, CircleHelp, Copy, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/controls/button";
import { copyText } from "../../ui/controls/clipboard";

export const CHECK_STATES = {
  present: { name: "present", Icon: Check, ink: "text-success" },
  partial: { name: "in part", Icon: Minus, ink: "text-warning" },
  missing: { name: "missing", Icon: X, ink: "text-danger" },
  ask: { name: "only the reporter can tell", Icon: CircleHelp, ink: "text-muted" },
};

/** A shell command to pass on to the reporter. */
export function Command({ text }: { text: string }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center gap-1 rounded-md border bg-surface pl-2 text-left text-ink">
      <code className="wrap-anywhere py-0.5 font-mono text-xs">{text}</code>
      <IconButton icon={Copy} label="Copy the command" size="sm" onClick={() => copyText(text)} />
    </span>
  );
}
