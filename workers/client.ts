import { wrap } from "comlink";
import type { WorkerApi } from "./api";
import { type Failure, WorkerError } from "./failure";
import { startWorker } from "./start";
import { sendFailuresOnly } from "./wire";

export type Answer<Name extends keyof WorkerApi> = Awaited<ReturnType<WorkerApi[Name]>>;

const CRASHED: Failure = {
  code: "worker",
  message:
    "The part of tfsift that reads the log stopped, or could not start. It may have run out of memory. Close other tabs and try again, or use the tfsift command.",
};
const CLOSED: Failure = { code: "cancelled", message: "The log was closed." };

sendFailuresOnly();

/** The page's end of one session worker. Unlike comlink's own calls, these fail rather than hang if the worker is gone. */
export class EngineClient {
  /** Why the worker is gone, once it is. */
  ended: Failure | undefined;
  onCrash: ((failure: Failure) => void) | undefined;

  private readonly started = startWorker(scriptUrl(), "session");
  private readonly remote = wrap<WorkerApi>(this.started.worker);
  private readonly waiting = new Set<(error: WorkerError) => void>();

  constructor() {
    this.started.onFailure(() => {
      this.end(CRASHED);
      this.onCrash?.(CRASHED);
    });
  }

  call<Name extends keyof WorkerApi>(name: Name, ...args: Parameters<WorkerApi[Name]>): Promise<Answer<Name>> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(new WorkerError(this.ended));
      this.waiting.add(reject);
      const answer: Promise<Answer<Name>> = Reflect.apply(this.remote[name], undefined, args);
      answer.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }

  /** Frees all that the worker held, the key of its spools included. */
  close(): void {
    this.end(CLOSED);
  }

  private end(failure: Failure): void {
    this.ended ??= failure;
    this.started.terminate();
    for (const reject of this.waiting) reject(new WorkerError(failure));
    this.waiting.clear();
  }
}

function scriptUrl(): string {
  return new URL(`${process.env.TFSIFT_ROOT}${process.env.TFSIFT_ENGINE}worker.js`, location.href).href;
}
