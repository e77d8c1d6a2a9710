import { Problem } from "./errors";

/** Long work is written as a generator that yields often, so that its caller decides whether to pause. */
export type Steps<Step, Result> = Generator<Step, Result>;

/** How long work may keep a worker from answering other calls. */
const SLICE_MS = 25;

export function runToEnd<Result>(steps: Steps<unknown, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function runInSlices<Step, Result>(
  steps: Steps<Step, Result>,
  pause: Pause,
  onStep?: (step: Step) => void,
): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    onStep?.(step.value);
    await pause();
  }
}

/** To be awaited often in long work: lets waiting messages in once a time slice is up, and throws once cancelled. */
export type Pause = () => Promise<void>;

export function pauser(signal?: AbortSignal): Pause {
  let sliceEnd = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() >= sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
    throwIfCancelled(signal);
  };
}

/** Not by a timer, which a browser would soon hold back for 4 ms each time. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new Problem("cancelled", "Cancelled.");
}
