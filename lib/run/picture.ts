import type { ConfiguredResource } from "../config/config";
import type { Exchange } from "../http/exchange";
import type { Plan } from "../plan/plan";
import type { Place } from "../source/source";

export interface Tool {
  name: "terraform" | "opentofu";
  version: string | null;
}

export interface ProviderVersion {
  name: string;
  version: string | null;
  development: boolean;
}

/** A stretch of a run, up to the next one's start. */
export interface Phase {
  name: "init" | "validate" | "refresh" | "plan" | "apply" | "import";
  line: number;
}

/** One refresh, read or write of one resource. */
export interface Step {
  address: string;
  kind: "refresh" | "read" | "import" | "create" | "update" | "delete";
  id: string | undefined;
  /** From the line that starts it to the line that ends it, or to the last that it can have lasted. */
  place: Place;
  outcome: "completed" | "failed" | "unknown";
  run: number;
}

/** An error or warning of Terraform or a provider. One that was both logged and printed is one. */
export interface Diagnostic {
  severity: "error" | "warning";
  summary: string;
  /** With word wrapping undone. */
  detail: string;
  address: string | undefined;
  rpcId: string | undefined;
  places: Place[];
  run: number;
}

/** One invocation. A pasted scrap is a run too, and a plan's output given beside its log joins that log's run. */
export interface Run {
  index: number;
  place: Place;
  unit: string;
  tool: Tool | undefined;
  /** Such as `plan` or `apply`. */
  command: string | undefined;
  phases: Phase[];
  outcome: "succeeded" | "failed" | "crashed" | "unknown";
  /** Those of the picture's lists that belong to this run. */
  exchanges: Exchange[];
  plans: Plan[];
  steps: Step[];
  diagnostics: Diagnostic[];
}

/** All that the inputs tell, before any judgement. Lists are in order of input, then line. */
export interface Picture {
  tool: Tool | undefined;
  providers: ProviderVersion[];
  runs: Run[];
  exchanges: Exchange[];
  plans: Plan[];
  steps: Step[];
  diagnostics: Diagnostic[];
  config: ConfiguredResource[];
}
