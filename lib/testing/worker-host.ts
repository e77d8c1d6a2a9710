import type { Channel, Host, WorkerChannel } from "../engine/host";
import { serveJobs } from "../engine/serve";
import { memoryHost } from "./memory-host";

/** Workers in this thread. Messages are cloned, and each worker answers at a pace of its own. */
export function hostWithWorkers(count: number, diesAfter = Number.POSITIVE_INFINITY): Host<Uint8Array> {
  let started = 0;
  return { ...memoryHost, workers: { count, start: () => startWorker(started++, diesAfter) } };
}

function startWorker(delay: number, diesAfter: number): WorkerChannel {
  type Receive = Parameters<Channel["listen"]>[0];
  const ends: { worker?: Receive; pool?: Receive; fail?: () => void } = {};
  let replies = 0;
  serveJobs(memoryHost, {
    listen: (receive) => Object.assign(ends, { worker: receive }),
    post(message, transfer) {
      const copy = structuredClone(message, { transfer });
      const dead = replies++ >= diesAfter;
      setTimeout(() => (dead ? ends.fail?.() : ends.pool?.(copy)), delay);
    },
  });
  return {
    listen: (receive) => Object.assign(ends, { pool: receive }),
    onFailure: (fail) => Object.assign(ends, { fail }),
    post(message) {
      const copy = structuredClone(message);
      setTimeout(() => ends.worker?.(copy));
    },
    terminate: () => Object.assign(ends, { worker: undefined }),
  };
}
