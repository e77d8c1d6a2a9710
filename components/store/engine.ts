import { Problem } from "../../lib/base/errors";
import type { WorkerApi } from "../../workers/api";
import { type Answer, EngineClient } from "../../workers/client";
import { type Failure, toFailure } from "../../workers/failure";

let spare: EngineClient | undefined;
let current: { client: EngineClient; onLost(failure: Failure): void } | undefined;

/** Starts a worker ahead of need, so that its script is compiled by the time a log arrives. */
export function warmUp(): void {
  if (!spare || spare.ended) spare = new EngineClient();
}

/** A worker that has seen no log. Each log gets its own, so nothing of one can show in the next. */
export function takeWorker(): EngineClient {
  const client = spare && !spare.ended ? spare : new EngineClient();
  spare = undefined;
  return client;
}

/** Makes `ask` go to this worker. `onLost` is called if it dies or can no longer read its files. */
export function connect(client: EngineClient, onLost: (failure: Failure) => void): void {
  disconnect();
  current = { client, onLost };
  client.onCrash = onLost;
}

export function disconnect(): void {
  current?.client.close();
  current = undefined;
}

/** Calls the worker of the open log. Wrap a callback among the arguments in comlink's `proxy`. */
export async function ask<Name extends keyof WorkerApi>(
  name: Name,
  ...args: Parameters<WorkerApi[Name]>
): Promise<Answer<Name>> {
  const asked = current;
  if (!asked) throw new Problem("cancelled", "The log was closed.");
  try {
    return await asked.client.call(name, ...args);
  } catch (error) {
    const failure = toFailure(error);
    if (asked === current && (failure.code === "unreadable" || failure.code === "worker")) asked.onLost(failure);
    throw error;
  }
}
