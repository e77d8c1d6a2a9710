import type { ProblemCode } from "../base/errors";
import type { IndexedInput } from "./inputs";
import type { JobName } from "./jobs";

export type Request =
  | { type: "open"; inputs: readonly IndexedInput<unknown>[] }
  | { type: "begin"; job: number; name: JobName; args: unknown }
  | { type: "task"; job: number; task: unknown }
  | { type: "end"; job: number };

/** One for each task, in the order of the tasks. */
export type Reply =
  | { type: "result"; result: unknown }
  | { type: "problem"; code: ProblemCode; message: string }
  /** Only the error's name: its message may quote the log. */
  | { type: "bug"; name: string };
