import { parentPort } from "node:worker_threads";
import { serveJobs } from "../lib/engine/serve";
import { nodeHost } from "./host";

serveJobs(nodeHost(), {
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  listen: (receive) => parentPort?.on("message", receive),
});
