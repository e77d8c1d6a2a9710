import { pauser } from "../base/steps";
import type { StoredSource } from "../source/stored";
import { type JobArgs, type JobName, type JobResult, type JobTask, startJob } from "./jobs";

/** Does a job's tasks, and gives their results in the tasks' order. */
export interface Runner {
  run<Name extends JobName>(
    name: Name,
    args: JobArgs<Name>,
    tasks: readonly JobTask<Name>[],
    signal?: AbortSignal,
  ): AsyncIterable<JobResult<Name>>;
  close(): void;
}

/** Works in the calling thread, which is quicker than starting workers for a small input. */
export function inlineRunner(raw: readonly StoredSource[]): Runner {
  return {
    async *run(name, args, tasks, signal) {
      const pause = pauser(signal);
      const run = startJob(raw, name, args);
      for (const task of tasks) {
        await pause();
        yield run(task) as JobResult<typeof name>;
      }
    },
    close() {},
  };
}
