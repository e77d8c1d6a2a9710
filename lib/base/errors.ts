export type ProblemCode =
  | "empty"
  | "not-text"
  | "encoding"
  | "folder"
  | "saved-plan"
  | "state-file"
  | "settings-file"
  | "damaged"
  | "too-large"
  | "unreadable"
  | "no-space"
  | "bad-settings"
  | "bad-request"
  | "newer-format"
  | "leak"
  | "worker"
  | "cancelled";

/**
 * A failure that the user can act on. Its message names the cause and the way out, and never quotes a log.
 * Anything else that is thrown is a bug, and its message may hold raw text: show only its name.
 */
export class Problem extends Error {
  override readonly name = "Problem";

  constructor(
    readonly code: ProblemCode,
    message: string,
  ) {
    super(message);
  }
}
