import { Problem, type ProblemCode } from "../lib/base/errors";

/** An error as plain data that is safe to show: it holds no text of a log. */
export interface Failure {
  code: ProblemCode | "bug";
  message: string;
}

/** A failure on its way through promises on the page. */
export class WorkerError extends Error {
  override readonly name = "WorkerError";

  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Whether the same request could work next time. */
export function mayPass({ code }: Failure): boolean {
  return code === "cancelled" || code === "worker" || code === "no-space";
}

export function toFailure(error: unknown): Failure {
  if (error instanceof WorkerError) return error.failure;
  if (error instanceof Problem) return { code: error.code, message: error.message };
  if (error instanceof DOMException && error.name === "AbortError") return { code: "cancelled", message: "Cancelled." };
  const name = error instanceof Error ? error.name : "Error";
  return {
    code: "bug",
    message: `Something went wrong inside tfsift (${name}). This is a bug in tfsift, not in your log.`,
  };
}
