import type { Steps } from "../../base/steps";

/** How long the page waits for each answer, in milliseconds. */
const SLICE_MS = 25;

/** Work that yields the share of itself that is done, often enough to be paused. */
export type Work<Result = void> = Steps<number, Result>;

export interface JobState {
  done: boolean;
  /** From 0 to 1. */
  progress: number;
}

export interface ListState extends JobState {
  /** The rows found so far. */
  count: number;
}

/**
 * Long work that the page drives, one slice for each call. Other calls get in between two slices, what has been
 * found so far can be shown, and the page cancels by not asking again.
 */
export class Job {
  private state: JobState = { done: false, progress: 0 };
  private failure: { error: unknown } | undefined;

  constructor(private readonly work: Work) {}

  advance(): JobState {
    // A generator that has thrown says that it is done, which would pass a part off as the whole.
    if (this.failure) throw this.failure.error;
    try {
      for (const deadline = performance.now() + SLICE_MS; !this.state.done && performance.now() < deadline; ) {
        const step = this.work.next();
        this.state = step.done ? { done: true, progress: 1 } : { done: false, progress: step.value };
      }
    } catch (error) {
      this.failure = { error };
      throw error;
    }
    return this.state;
  }
}
