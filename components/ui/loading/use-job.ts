import { useEffect, useState } from "react";
import type { ListState } from "../../../lib/views/lists/job";
import type { WorkerApi } from "../../../workers/api";
import type { Answer } from "../../../workers/client";
import { type Failure, toFailure } from "../../../workers/failure";
import { ask } from "../../store/engine";
import { useLog } from "../../store/log";

type JobName = {
  [Name in keyof WorkerApi]: Answer<Name> extends ListState ? Name : never;
}[keyof WorkerApi];

export interface ListJob<Args> extends ListState {
  /** The arguments that `count` is the answer to. They lag behind until the first answer, so nothing flickers. */
  args: Args | undefined;
  /** Differs for each list: with other arguments, and after a change of the redaction. */
  key: string;
  error: Failure | undefined;
  running: boolean;
  stopped: boolean;
  stop(): void;
  resume(): void;
}

/** Drives a list that the worker builds a slice at a time, until it is whole or no longer wanted. */
export function useListJob<Name extends JobName>(
  name: Name,
  args: Parameters<WorkerApi[Name]> | undefined,
): ListJob<Parameters<WorkerApi[Name]>> {
  const revision = useLog((log) => log.revision);
  const key = args ? JSON.stringify([name, args, revision]) : "";
  const idle = { key: "", args: undefined as typeof args, count: 0, progress: 0, done: false };
  const [last, setLast] = useState<typeof idle & { error?: Failure }>(idle);
  const [stoppedKey, setStoppedKey] = useState<string>();
  const stopped = stoppedKey === key;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the name and the arguments.
  useEffect(() => {
    if (!args) return setLast(idle);
    let wanted = !stopped;
    async function drive(given: NonNullable<typeof args>): Promise<void> {
      while (wanted) {
        const state = (await ask(name, ...given)) as ListState;
        if (wanted) setLast({ ...state, key, args });
        if (state.done) return;
      }
    }
    drive(args).catch((error: unknown) => wanted && setLast({ ...idle, key, error: toFailure(error) }));
    return () => {
      wanted = false;
    };
  }, [key, stopped]);

  const error = last.key === key ? last.error : undefined;
  const done = last.key === key && last.done;
  return {
    ...last,
    done,
    error,
    stopped: stopped && !done,
    running: args !== undefined && !stopped && !done && !error,
    stop: () => setStoppedKey(key),
    resume: () => setStoppedKey(undefined),
  };
}
