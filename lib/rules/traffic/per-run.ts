import type { Run } from "../../run/picture";

/** Works something out once for each run, however many rules ask. */
export function perRun<Result>(compute: (run: Run) => Result): (run: Run) => Result {
  const known = new WeakMap<Run, { result: Result }>();
  return (run) => {
    const entry = known.get(run) ?? { result: compute(run) };
    known.set(run, entry);
    return entry.result;
  };
}
