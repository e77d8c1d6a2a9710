import { useCallback } from "react";
import type { WorkerApi } from "../../../workers/api";
import { type Failure, toFailure } from "../../../workers/failure";
import { ask } from "../../store/engine";
import { useLog } from "../../store/log";
import { type RowWindow, useRowWindow } from "./use-row-window";

/** The worker's calls that end in `from, to` and give those rows. */
type RowCalls = {
  [Name in keyof WorkerApi]: WorkerApi[Name] extends (
    ...args: [...infer Args, number, number]
  ) => Promise<(infer Row)[]>
    ? { args: Args; row: Row }
    : never;
};

export interface WorkerRows<Row> extends RowWindow<Row> {
  error: Failure | undefined;
  /** One row, whether or not it is in the window. */
  fetchRow(index: number): Promise<Row | undefined>;
}

/** A window of the rows of a list in the worker. It is fetched again when the arguments, `version` or the redaction change. */
export function useWorkerRows<Name extends keyof RowCalls>(
  name: Name,
  args: RowCalls[Name]["args"] | undefined,
  count: number,
  version?: number,
): WorkerRows<RowCalls[Name]["row"]> {
  type Row = RowCalls[Name]["row"];
  const key = JSON.stringify([name, args, version, useLog((log) => log.revision)]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the name and the arguments.
  const fetchRows = useCallback(
    async (from: number, to: number): Promise<Row[]> =>
      args ? Reflect.apply(ask, undefined, [name, ...args, from, to]) : [],
    [key],
  );
  const window = useRowWindow(fetchRows, count);
  return {
    ...window,
    error: window.error ? toFailure(window.error) : undefined,
    fetchRow: async (index) => (await fetchRows(index, index + 1))[0],
  };
}
