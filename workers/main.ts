// The script of every worker. Its name tells it what to be.
import { expose } from "comlink";
import { serveJobs } from "../lib/engine/serve";
import { workerApi } from "./api";
import { browserHost } from "./host";
import { scope } from "./scope";
import { holdLifeline } from "./start";
import { sendFailuresOnly } from "./wire";

// The reason might quote a log, so it must not reach the console.
addEventListener("unhandledrejection", (event) => event.preventDefault());
holdLifeline().then((name) => scope.postMessage(name, []));

if (scope.name === "pool") {
  serveJobs(browserHost(), {
    post: (message, transfer = []) => scope.postMessage(message, transfer),
    listen: (receive) => addEventListener("message", (event) => receive(event.data)),
  });
} else {
  sendFailuresOnly();
  expose(workerApi(browserHost));
}
