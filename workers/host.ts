import type { Host, WorkerChannel } from "../lib/engine/host";
import { scope } from "./scope";
import { startWorker } from "./start";
import { type BlobHandle, createSpool, openHandle } from "./storage";

/** Each worker holds its own copy of the values to replace, so more of them cost more memory than they save time. */
const MAX_POOL = 6;

// There is no `gunzip`: the browser's DecompressionStream refuses a file of several members.
export function browserHost(): Host<BlobHandle> {
  const count = Math.min(navigator.hardwareConcurrency ?? 1, MAX_POOL);
  const canShare = count > 1 && typeof Worker !== "undefined";
  return { open: openHandle, createSpool, workers: canShare ? { count, start: startPoolWorker } : undefined };
}

function startPoolWorker(): WorkerChannel {
  const { worker, onFailure, terminate } = startWorker(scope.scriptUrl, "pool");
  return {
    post: (message, transfer = []) => worker.postMessage(message, transfer),
    listen: (receive) => worker.addEventListener("message", (event) => receive(event.data)),
    onFailure,
    terminate,
  };
}
