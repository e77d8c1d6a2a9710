import { Problem } from "../base/errors";
import type { Storage } from "../source/store";
import type { StoredSource } from "../source/stored";
import type { Channel } from "./host";
import { type IndexedInput, openSources } from "./inputs";
import { editsOfJob, type JobArgs, type JobName, startJob } from "./jobs";
import type { Reply, Request } from "./protocol";

interface Begun {
  name: JobName;
  args: JobArgs<JobName>;
  run?: (task: unknown) => unknown;
}

/** The main function of a worker in the pool. */
export function serveJobs<Handle>(storage: Storage<Handle>, channel: Channel): void {
  let inputs: readonly IndexedInput<Handle>[] = [];
  let raw: StoredSource[] | undefined;
  const jobs = new Map<number, Begun>();

  channel.listen((message) => {
    const request = message as Request;
    if (request.type === "open") inputs = request.inputs as IndexedInput<Handle>[];
    if (request.type === "end") jobs.delete(request.job);
    if (request.type === "begin") jobs.set(request.job, request);
    if (request.type !== "task") return;
    try {
      const job = jobs.get(request.job) as Begun;
      // Set-up waits for the first task, so that its failure has a reply to travel in.
      raw ??= openSources(storage, inputs);
      job.run ??= startJob(raw, job.name, job.args);
      const kept = editsOfJob(job.args);
      kept?.add(request.edits);
      const result = job.run(request.task);
      const found = kept?.take().filter((edits) => request.wantsEdits && !request.edits.includes(edits)) ?? [];
      channel.post({ type: "result", result, edits: found } satisfies Reply, buffersToTransfer(result));
    } catch (error) {
      channel.post(failure(error));
    }
  });
}

/** A result may list, under `transfer`, buffers of its own that can move instead of being copied. */
function buffersToTransfer(result: unknown): ArrayBuffer[] {
  return (result as { transfer?: ArrayBuffer[] } | undefined)?.transfer ?? [];
}

function failure(error: unknown): Reply {
  if (error instanceof Problem) return { type: "problem", code: error.code, message: error.message };
  return { type: "bug", name: error instanceof Error ? error.name : "Error" };
}
