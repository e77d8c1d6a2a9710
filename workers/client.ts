import { wrap } from "comlink";
import type { WorkerApi } from "./api";
import { startWorker } from "./start";
import { sendFailuresOnly } from "./wire";

sendFailuresOnly();

export class EngineClient {
  private readonly worker = startWorker(new URL("worker.js", location.href).href, "session");
  private readonly remote = wrap<WorkerApi>(this.worker);

  call<Name extends keyof WorkerApi>(
    name: Name,
    ...args: Parameters<WorkerApi[Name]>
  ): Promise<Awaited<ReturnType<WorkerApi[Name]>>> {
    return Reflect.apply(this.remote[name], undefined, args);
  }
}
