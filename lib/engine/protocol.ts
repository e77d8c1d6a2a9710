import type { ProblemCode } from "../base/errors";
import type { PackedEdits } from "../redact/rewrite/kept-edits";
import type { IndexedInput } from "./inputs";
import type { JobArgs, JobName } from "./jobs";

export type Request =
  | { type: "open"; inputs: readonly IndexedInput<unknown>[] }
  | { type: "begin"; job: number; name: JobName; args: JobArgs<JobName> }
  /** `edits` are those that other threads found in its lines. */
  | { type: "task"; job: number; task: unknown; edits: PackedEdits[]; wantsEdits: boolean }
  | { type: "end"; job: number };

/** One for each task, in the order of the tasks. */
export type Reply =
  | { type: "result"; result: unknown; edits: PackedEdits[] }
  | { type: "problem"; code: ProblemCode; message: string }
  /** Only the error's name: its message may quote the log. */
  | { type: "bug"; name: string };
