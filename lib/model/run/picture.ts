import type { ConfiguredResource } from "../../parse/hcl/config";
import type { Exchange } from "../../parse/http/exchange";
import type { Plan } from "../../parse/plan/plan";
import type { Place } from "../../source/source";
import type { LogLink } from "../checklist/log-links";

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
  time: number | undefined;
}

/** A line of a log, and when it was written. */
export interface Moment {
  time: number;
  line: number;
}

/** One start of a provider's process. */
export interface ProviderStart {
  provider: string;
  begun: Moment;
  ready: Moment | undefined;
  /** Its exit, if it was started only to give its schema. */
  schemaRead: Moment | undefined;
}

/** One refresh, read or write of one resource. */
export interface Step {
  address: string;
  kind: "refresh" | "read" | "import" | "create" | "update" | "delete";
  id: string | undefined;
  /** From the line that starts it to the line that ends it, or to the last that it can have lasted. */
  place: Place;
  outcome: "completed" | "failed" | "unknown";
  /** When it began. For a line of the console, that is the time of the log record before it. */
  time: number | undefined;
  /** In milliseconds, for as long as it is said to have lasted. The console tells whole seconds. */
  took: number | undefined;
  run: number;
}

/** An error or warning of Terraform or a provider. One that was both logged and printed is one. */
export interface Diagnostic {
  severity: "error" | "warning";
  summary: string;
  /** With word wrapping undone. */
  detail: string;
  address: string | undefined;
  /** `tf_req_id` and `tf_rpc` of the call that returned it, where the provider logged it. */
  rpcId: string | undefined;
  rpc: string | undefined;
  /** Where it was logged, then where it was printed. */
  places: Place[];
  run: number;
}

export interface Frame {
  name: string;
  file: string;
}

/** A Go panic or fatal error. One that was both logged and printed is one. */
export interface Crash {
  /** Undefined if the trace does not tell, or if it is Terraform's own. */
  provider: string | undefined;
  /** The line that starts `panic:`, `fatal error:` or with a signal's name. */
  reason: string;
  /** The first frames, innermost first. */
  frames: Frame[];
  /** In a dump of all goroutines: the first that was serving a call of Terraform's, and what it waited in. */
  blocked?: { state: string; frames: Frame[] };
  places: Place[];
  run: number;
}

/** A line that is no diagnostic, but can back a finding. */
export interface Remark {
  /**
   * `tolerated`: an apply returned another value than was planned, which the legacy SDK may do.
   * `drift`: a refresh returned a new value. The text of both lists the attributes.
   * `removed`: a provider says that it drops an object from the state.
   * `failed-attempt`: a provider or its HTTP client tells of a call that failed, and perhaps of a retry.
   */
  kind: "tolerated" | "drift" | "removed" | "failed-attempt";
  text: string;
  address: string | undefined;
  provider: string | undefined;
  time: number | undefined;
  place: Place;
  run: number;
}

/** One acceptance test, or one `run` block of `terraform test`. */
export interface TestResult {
  name: string;
  result: "passed" | "failed" | "skipped" | "unknown";
  /** In milliseconds, as the test's runner gave it. */
  duration: number | undefined;
  /** What a test that failed said last. */
  error: string | undefined;
  /** The line of its error, or else of its result or its start. */
  place: Place;
}

/** How much of one input was read, and what it was made of. */
export interface Coverage {
  input: number;
  lines: number;
  /** Lines with text that are neither log records nor anything else that a reader knows. */
  notUnderstood: number;
  logRecords: number;
  /** Those at DEBUG or TRACE. */
  debugRecords: number;
  /** Those of core at TRACE. */
  traceRecords: number;
  /** Lines that look like records at DEBUG or TRACE, and were not read as such. */
  unreadDebugLines: number;
  links: LogLink[];
  /** The format that it names, if it is a slice. */
  sliceFormat: number | undefined;
}

/** What happened in one run, or in all of them. */
interface Happenings {
  exchanges: Exchange[];
  plans: Plan[];
  steps: Step[];
  diagnostics: Diagnostic[];
  crashes: Crash[];
  remarks: Remark[];
}

/** One invocation. A pasted scrap is a run too, and a plan's output given beside its log joins that log's run. */
export interface Run extends Happenings {
  index: number;
  place: Place;
  /** What it printed, if that came apart from its log: as another input, or before or after it. */
  output: Place | undefined;
  unit: string;
  tool: Tool | undefined;
  /** Such as `plan` or `apply`. */
  command: string | undefined;
  phases: Phase[];
  providerStarts: ProviderStart[];
  /** `cancelled`: somebody stopped it, or did not approve its plan. */
  outcome: "succeeded" | "failed" | "crashed" | "cancelled" | "unknown";
  /** Somebody stopped it, so the errors that follow are no fault. */
  interrupted: boolean;
  /** The first error that made it fail. Of a cancelled run, only one from before it was stopped. */
  error: Diagnostic | undefined;
  /** It has what Terraform prints, which a `TF_LOG_PATH` file lacks. */
  printed: boolean;
  tests: TestResult[];
  /** The resources that core's graph names, whether or not anything was done with them. Blocks stand beside instances. */
  graphAddresses: string[];
  /** It is read from a slice, so what it does not show may still have happened. */
  sliced: boolean;
  /** Whether it has log records at all, the version line that opens a log, and the lines that close one. */
  log: { present: boolean; hasStart: boolean; hasEnd: boolean };
  /** Of its first and last log record. */
  startTime: number | undefined;
  endTime: number | undefined;
  /** The lines that tell its versions, command, phases and end. A slice keeps them. */
  landmarks: Place[];
}

/** All that the inputs tell, before any judgement. Lists are in order of input, then line. */
export interface Picture extends Happenings {
  tool: Tool | undefined;
  providers: ProviderVersion[];
  /** Such as `linux_amd64`. */
  platform: string | undefined;
  runs: Run[];
  config: ConfiguredResource[];
  coverage: Coverage[];
}
