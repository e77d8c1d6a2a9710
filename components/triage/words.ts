import type { Fault } from "../../lib/rules/rule";
import type { DiffVerdict } from "../../lib/views/triage/diff-verdict";
import type { ResourceRow } from "../../lib/views/triage/resource-list";
import type { Tone } from "../ui/badge";

export const FAULTS: Record<Fault, string> = {
  provider: "the provider",
  api: "the API",
  configuration: "the configuration",
  environment: "the environment",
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

export const VERDICTS: Record<DiffVerdict, { name: string; meaning: string; tone: Tone }> = {
  false: { name: "false diff", meaning: "Nothing that the plan shows has really changed", tone: "warning" },
  mixed: { name: "partly false", meaning: "Some of the plan's changes are none", tone: "warning" },
  real: { name: "real", meaning: "Nothing suggests that any of these changes is false", tone: "neutral" },
};

export const NO_ADDRESS = "A diff without its header";
