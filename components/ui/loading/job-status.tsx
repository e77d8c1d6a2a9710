import type { ReactNode } from "react";
import { Button } from "../controls/button";
import { Spinner } from "./states";
import type { ListJob } from "./use-job";

/** What a list holds so far, with the way to stop or resume the work on it. */
export function JobStatus({ job, children }: { job: ListJob<unknown>; children: string }): ReactNode {
  const unfinished = job.stopped || (job.running && job.progress < 1);
  const percent = `${Math.floor(job.progress * 100)}%`;
  return (
    <span className="flex items-center gap-2 text-muted text-xs tabular-nums">
      {/* Busy while it counts, so that a screen reader says the result rather than every step. */}
      <span role="status" aria-busy={job.running}>
        {children}
        {job.stopped && `, stopped at ${percent}`}
      </span>
      {unfinished && job.running && (
        <>
          <Spinner className="size-3.5" />
          {percent}
        </>
      )}
      {unfinished && (
        <Button size="sm" onClick={job.stopped ? job.resume : job.stop}>
          {job.stopped ? "Continue" : "Stop"}
        </Button>
      )}
    </span>
  );
}
