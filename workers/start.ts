/** A `session` worker owns one open log and answers the page. It starts `pool` workers to share out a large one. */
export type WorkerRole = "session" | "pool";

export interface StartedWorker {
  worker: Worker;
  /** Called if the worker fails to start or dies, but not once it has been terminated. */
  onFailure(fail: () => void): void;
  terminate(): void;
}

/** Started from a Blob, a worker is bound by the page's Content-Security-Policy. Started from its URL, it is not. */
export function startWorker(scriptUrl: string, role: WorkerRole): StartedWorker {
  const source = `self.scriptUrl = ${JSON.stringify(scriptUrl)}; importScripts(self.scriptUrl);`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { name: role });
  let terminated = false;
  const failed = new Promise<void>((resolve) => {
    worker.addEventListener("error", (event) => {
      // Its message might quote a log, so it must not reach the console.
      event.preventDefault();
      resolve();
    });
    worker.addEventListener("messageerror", () => resolve());
    whenGone(worker, resolve);
  });
  return {
    worker,
    onFailure: (fail) => void failed.then(() => terminated || fail()),
    terminate() {
      terminated = true;
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/**
 * A worker that the browser ends sends no event. So it holds a lock for as long as it lives, and its only message of
 * plain text is that lock's name. Without locks, as on a host with no TLS, the name is empty.
 */
export async function holdLifeline(): Promise<string> {
  const name = `tfsift worker ${Math.random()}`;
  return new Promise((resolve) => {
    const held = navigator.locks?.request(name, () => new Promise(() => resolve(name)));
    (held ?? Promise.reject()).catch(() => resolve(""));
  });
}

function whenGone(worker: Worker, gone: () => void): void {
  worker.addEventListener("message", (event) => {
    if (typeof event.data !== "string") return;
    event.stopImmediatePropagation();
    if (event.data) navigator.locks.request(event.data, gone);
  });
}
