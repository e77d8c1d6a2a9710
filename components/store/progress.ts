import { create } from "zustand";
import type { Progress } from "../../lib/engine/host";

/** An estimate from less than this is mostly noise. */
const MIN_SAMPLE_MS = 700;

export interface TimedProgress extends Progress {
  /** When this pass over the input was first heard of, and how far it was then. */
  since: { time: number; done: number };
  secondsLeft: number | undefined;
}

/** Apart from the log's store, since it changes many times a second. */
export const useProgress = create<{ progress?: TimedProgress }>(() => ({}));

export function advance(next: Progress): void {
  useProgress.setState(({ progress }) => ({ progress: timed(progress, next, performance.now()) }));
}

export function timed(last: TimedProgress | undefined, next: Progress, now: number): TimedProgress {
  const isSamePass = last?.phase === next.phase && last.done <= next.done;
  const since = isSamePass ? last.since : { time: now, done: next.done };
  const elapsed = now - since.time;
  const isKnown = elapsed >= MIN_SAMPLE_MS && next.done > since.done;
  const secondsLeft = isKnown ? ((next.total - next.done) * elapsed) / (next.done - since.done) / 1000 : undefined;
  return { ...next, since, secondsLeft };
}
