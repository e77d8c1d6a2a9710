import { writeSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { Problem } from "../lib/base/errors";

/** Runs a system call, and turns its failure into a `Problem` that starts with these words. */
export function attempt<Result>(failure: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw asProblem(failure, error);
  }
}

/** Anything but the failure of a system call is given back as it is. */
export function asProblem(failure: string, error: unknown): unknown {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (errno === undefined) return error;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? code;
  return new Problem(code === "ENOSPC" || code === "EDQUOT" ? "no-space" : "unreadable", `${failure}: ${reason}.`);
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function writeFully(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) written += writeSync(descriptor, bytes, written);
}
