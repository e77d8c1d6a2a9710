import { Problem } from "../base/errors";
import { throwIfCancelled } from "../base/steps";
import type { Host, WorkerChannel } from "./host";
import type { IndexedInput } from "./inputs";
import { editsOfJob, isLastPass, type JobArgs, type JobName, type JobResult, type JobTask, placesOfTask } from "./jobs";
import type { Reply, Request } from "./protocol";
import type { Runner } from "./runner";
import { totalBytes } from "./segments";

/** One task to work on and one at hand, so that a worker never waits for a message. */
const TASKS_PER_WORKER = 2;
/** How many results each worker may be ahead of their reader. This bounds memory when the reader is slow. */
const RESULTS_PER_WORKER = 4;
/** Of a larger log so few edits could be kept that they would not be worth their memory. */
const MOST_BYTES_WITH_EDITS = 2 ** 29;

class PoolWorker {
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private ended: Reply | undefined;

  constructor(private readonly channel: WorkerChannel) {
    channel.listen((reply) => this.waiting.shift()?.(reply as Reply));
    channel.onFailure(() =>
      this.end({
        type: "problem",
        code: "worker",
        message:
          "A worker stopped, probably for lack of memory. Close other programs, or split the log, and try again.",
      }),
    );
  }

  tell(request: Request): void {
    if (!this.ended) this.channel.post(request);
  }

  ask(request: Request): Promise<Reply> {
    if (this.ended) return Promise.resolve(this.ended);
    this.channel.post(request);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  end(reply: Reply): void {
    if (this.ended) return;
    this.ended = reply;
    this.channel.terminate();
    for (const resolve of this.waiting.splice(0)) resolve(reply);
  }
}

/** Shares tasks out among workers that run `serveJobs`. */
export class Pool implements Runner {
  private readonly workers: PoolWorker[] = [];
  private jobs = 0;
  private gathersEdits = true;

  constructor(private readonly host: Host<unknown>["workers"]) {}

  get size(): number {
    return this.workers.length;
  }

  /** Starts as many workers as so many segments can keep busy. One alone would gain nothing. */
  growFor(segments: number): void {
    const count = Math.min(this.host?.count ?? 0, Math.floor(segments));
    while (this.host && count > 1 && this.size < count) this.workers.push(new PoolWorker(this.host.start()));
  }

  open(inputs: readonly IndexedInput<unknown>[]): void {
    this.gathersEdits = totalBytes(inputs) <= MOST_BYTES_WITH_EDITS;
    this.tellAll({ type: "open", inputs });
  }

  async *run<Name extends JobName>(
    name: Name,
    args: JobArgs<Name>,
    tasks: readonly JobTask<Name>[],
    signal?: AbortSignal,
  ): AsyncGenerator<JobResult<Name>> {
    if (tasks.length === 0) return;
    const job = this.jobs++;
    const replies: Promise<Reply>[] = [];
    const loads = this.workers.map(() => 0);
    const kept = editsOfJob(args);
    let next = 0;

    const handOut = (): void => {
      while (next < tasks.length && replies.length < this.workers.length * RESULTS_PER_WORKER) {
        const idlest = loads.indexOf(Math.min(...loads));
        // Near the end, a task waits for whichever worker comes free.
        if (loads[idlest] >= (tasks.length - next > this.workers.length ? TASKS_PER_WORKER : 1)) return;
        loads[idlest]++;
        const task = tasks[next++];
        const edits = kept?.within(placesOfTask(task)) ?? [];
        const wantsEdits = this.gathersEdits && kept?.isFull === false && !isLastPass(args);
        const reply = this.workers[idlest].ask({ type: "task", job, task, edits, wantsEdits });
        replies.push(
          reply.finally(() => {
            loads[idlest]--;
            handOut();
          }),
        );
      }
    };

    this.tellAll({ type: "begin", job, name, args });
    try {
      for (handOut(); replies.length > 0; handOut()) {
        const reply = await replies[0];
        replies.shift();
        throwIfCancelled(signal);
        if (reply.type === "result") kept?.add(reply.edits);
        handOut();
        yield resultOf(reply) as JobResult<Name>;
      }
    } finally {
      next = tasks.length;
      this.tellAll({ type: "end", job });
    }
  }

  close(): void {
    for (const worker of this.workers) worker.end({ type: "problem", code: "cancelled", message: "Cancelled." });
  }

  private tellAll(request: Request): void {
    for (const worker of this.workers) worker.tell(request);
  }
}

function resultOf(reply: Reply): unknown {
  if (reply.type === "result") return reply.result;
  if (reply.type === "problem") throw new Problem(reply.code, reply.message);
  throw Object.assign(new Error("A worker's task failed."), { name: reply.name });
}
