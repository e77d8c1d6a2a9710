/** A `session` worker owns one open log and answers the page. It starts `pool` workers to share out a large one. */
export type WorkerRole = "session" | "pool";

/** Started from a Blob, a worker is bound by the page's Content-Security-Policy. Started from its URL, it is not. */
export function startWorker(scriptUrl: string, role: WorkerRole): Worker {
  const source = `self.scriptUrl = ${JSON.stringify(scriptUrl)}; importScripts(self.scriptUrl);`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Worker(url, { name: role });
}
