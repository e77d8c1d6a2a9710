import { CircleCheck, CircleDashed, CircleStop, CircleX, type LucideIcon, Skull } from "lucide-react";
import type { Fault } from "../../lib/rules/rule";
import type { DiffKind } from "../../lib/views/triage/diff/diff-kind";
import type { ResourceRow } from "../../lib/views/triage/resource-list";
import type { RunItem } from "../../lib/views/triage/run-list";
import type { Tone } from "../ui/text/badge";

export const FAULTS: Record<Fault, string> = {
  provider: "the provider",
  api: "the API",
  configuration: "the configuration",
  environment: "the environment",
  unknown: "unknown",
};

/** Terraform's own signs, where it has one. */
export const ACTIONS: Record<
  NonNullable<ResourceRow["action"]>,
  { sign: string; name: string; tone: Tone; ink: string }
> = {
  create: { sign: "+", name: "create", tone: "success", ink: "text-success" },
  update: { sign: "~", name: "update", tone: "warning", ink: "text-warning" },
  replace: { sign: "-/+", name: "replace", tone: "danger", ink: "text-danger" },
  delete: { sign: "-", name: "destroy", tone: "danger", ink: "text-danger" },
  read: { sign: "<=", name: "read", tone: "accent", ink: "text-accent" },
  import: { sign: "←", name: "import", tone: "accent", ink: "text-accent" },
  move: { sign: "→", name: "move", tone: "accent", ink: "text-accent" },
  forget: { sign: ".", name: "forget", tone: "neutral", ink: "text-muted" },
  drift: { sign: "≠", name: "changed outside Terraform", tone: "neutral", ink: "text-muted" },
};

export const DIFF_KINDS: Record<DiffKind, { name: string; meaning: string; tone: Tone }> = {
  false: { name: "false diff", meaning: "Nothing that the plan shows has really changed", tone: "warning" },
  mixed: { name: "partly false", meaning: "Some of the plan's changes are none", tone: "warning" },
  real: { name: "real", meaning: "Nothing suggests that any of these changes is false", tone: "neutral" },
};

/** However equal its values are, applying a replacement destroys the object. */
export function diffKindMeaning(kind: DiffKind, action: ResourceRow["action"]): string {
  return `${DIFF_KINDS[kind].meaning}${action === "replace" ? ", but applying it would still destroy the object" : ""}`;
}

const GOOD = { tone: "neutral", ink: "text-muted", icon: CircleCheck } as const;
const OPEN = { tone: "neutral", ink: "text-muted", icon: CircleDashed } as const;

export const OUTCOMES: Record<RunItem["outcome"], { tone: Tone; ink: string; icon: LucideIcon }> = {
  succeeded: GOOD,
  passed: GOOD,
  failed: { tone: "danger", ink: "text-danger", icon: CircleX },
  crashed: { tone: "danger", ink: "text-danger", icon: Skull },
  cancelled: { tone: "warning", ink: "text-warning", icon: CircleStop },
  skipped: OPEN,
  unknown: OPEN,
};

export const NO_ADDRESS = "A diff without its header";
