import { useCallback, useEffect, useState } from "react";
import type { WorkerApi } from "../../../workers/api";
import type { Answer } from "../../../workers/client";
import { type Failure, toFailure } from "../../../workers/failure";
import { ask } from "../../store/engine";
import { useLog } from "../../store/log";

export interface Query<Data> {
  /** The latest answer. While `loading`, it is the one to the question before, so that nothing flickers. */
  data: Data | undefined;
  error: Failure | undefined;
  loading: boolean;
  retry(): void;
}

/**
 * Asks the worker, and again whenever the arguments or the redaction change.
 * Arguments must be JSON data. With `undefined` for them, nothing is asked and there is no answer.
 */
export function useQuery<Name extends keyof WorkerApi>(
  name: Name,
  args: Parameters<WorkerApi[Name]> | undefined,
): Query<Answer<Name>> {
  const revision = useLog((log) => log.revision);
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ key: string; data?: Answer<Name>; error?: Failure }>();
  const key = args && JSON.stringify([name, args, revision, attempt]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the name and the arguments.
  useEffect(() => {
    if (!key) return setLast(undefined);
    let wanted = true;
    ask(name, ...args).then(
      (data) => wanted && setLast({ key, data }),
      (error: unknown) => wanted && setLast({ key, error: toFailure(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);

  const retry = useCallback(() => setAttempt((count) => count + 1), []);
  const loading = key !== undefined && last?.key !== key;
  return { data: key ? last?.data : undefined, error: key && !loading ? last?.error : undefined, loading, retry };
}
