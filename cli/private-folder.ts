import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { attempt } from "./system";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** A temporary folder that only the user can read. It is removed when the process exits, unless it is kept. */
export class PrivateFolder {
  readonly path: string;
  isKept = false;

  constructor() {
    const failure = `Cannot make a temporary folder in ${tmpdir()} (set TMPDIR to use another)`;
    this.path = attempt(failure, () => mkdtempSync(resolve(tmpdir(), "tfsift-")));
    process.once("exit", () => this.isKept || rmSync(this.path, { recursive: true, force: true, maxRetries: 3 }));
  }

  file(name: string): string {
    return join(this.path, name);
  }
}

/** A signal's default action would skip the handlers of `exit`, and so leave a private folder behind. */
export function exitOnSignals(): void {
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, () => process.exit(statusOfSignal(signal)));
}

/** As a shell reports it. */
export function statusOfSignal(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
