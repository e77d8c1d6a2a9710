import type { ReactNode } from "react";
import { formatBytes } from "../../../lib/text/format";
import type { TimedProgress } from "../../store/progress";

export function ProgressBar({ label, progress }: { label: string; progress: TimedProgress | undefined }): ReactNode {
  const percent = percentOf(progress);
  const amount = progress && `${formatBytes(progress.done)} of ${formatBytes(progress.total)}`;
  return (
    <div className="w-full">
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full rounded-full bg-accent" style={{ width: `${percent}%` }} />
      </div>
      <p className="mt-1 flex min-h-5 justify-between gap-2 text-muted text-xs tabular-nums">
        <span>{amount}</span>
        <span>{progress?.secondsLeft !== undefined && timeLeft(progress.secondsLeft)}</span>
      </p>
    </div>
  );
}

export function percentOf(progress: TimedProgress | undefined): number {
  return progress?.total ? Math.min(Math.floor((100 * progress.done) / progress.total), 100) : 0;
}

function timeLeft(seconds: number): string {
  return seconds < 90
    ? `about ${Math.max(Math.ceil(seconds), 1)} s left`
    : `about ${Math.round(seconds / 60)} min left`;
}
