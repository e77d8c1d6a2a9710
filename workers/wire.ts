import { transferHandlers } from "comlink";
import { type Failure, toFailure, WorkerError } from "./failure";

/** Comlink sends an error's message and stack, which may quote a log. Both ends call this to send a `Failure` instead. */
export function sendFailuresOnly(): void {
  const original = transferHandlers.get("throw");
  if (!original) return;
  transferHandlers.set("throw", {
    canHandle: original.canHandle,
    serialize: (thrown) => [toFailure((thrown as { value: unknown }).value), []],
    deserialize: (failure) => {
      throw new WorkerError(failure as Failure);
    },
  });
}
