import { Problem } from "../lib/base/errors";

export const EXIT = {
  ok: 0,
  /** `check` found something to remove, `analyze` a finding as grave as `--fail-on`, `diff` a difference, or `replay` another plan. */
  found: 1,
  /** Wrong usage, or a file that cannot be read or written. */
  refused: 2,
  /** The final check found a known value in the output. */
  leak: 3,
  bug: 4,
} as const;

export function explainFailure(error: unknown): { message: string; status: number } {
  if (error instanceof Problem) {
    return { message: error.message, status: error.code === "leak" ? EXIT.leak : EXIT.refused };
  }
  // The message of anything else may quote the log, so only its name and the code's own frames are shown.
  const [name, frames] = error instanceof Error ? [error.name, framesOf(error)] : ["error", ""];
  return { message: `an unexpected ${name} stopped the work. This is a bug in tfsift.${frames}`, status: EXIT.bug };
}

function framesOf({ stack = "", message }: Error): string {
  const start = stack.indexOf(message);
  if (start < 0) return "";
  return (stack.slice(start + message.length).match(/\n {4}at .*/g) ?? []).join("");
}
