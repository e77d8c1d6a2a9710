import type { WorkerApi } from "../../workers/api";
import { EngineClient } from "../../workers/client";

let current: EngineClient | undefined;

/** Calls the worker of the open log. Wrap a callback among the arguments in comlink's `proxy`. */
export function ask<Name extends keyof WorkerApi>(
  name: Name,
  ...args: Parameters<WorkerApi[Name]>
): Promise<Awaited<ReturnType<WorkerApi[Name]>>> {
  current ??= new EngineClient();
  return current.call(name, ...args);
}
