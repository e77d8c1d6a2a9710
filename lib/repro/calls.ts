import type { Exchange, HttpMessage } from "../parse/http/exchange";

/** An exchange of the log, whose headers and bodies are read only when they are needed. */
export interface RecordedCall
  extends Pick<
    Exchange,
    "method" | "url" | "host" | "path" | "query" | "operation" | "status" | "provider" | "resource"
  > {
  /** Of the run that made the plan, as opposed to an apply before it. */
  isOfPlan: boolean;
  messages(): { request: HttpMessage; response: HttpMessage | undefined };
}

const FLAWS = {
  cut: "is cut short",
  shortened: "is shortened",
  masked: "is masked",
  unlogged: "is not in the log",
} as const;

/** Why the recorded answer cannot be given again, as the end of a sentence about it. */
export function flawOf(call: RecordedCall): string | undefined {
  const { status, method } = call;
  const body = call.messages().response?.body;
  if (status === null || !body) return "is not in the log";
  if (method === "HEAD" || status === 204 || status === 304) return undefined;
  if (body.format === "binary") return "is binary";
  // A refusal is understood by its status, and a malformed body may be the very bug.
  if (body.state === "whole" || body.state === "damaged" || (body.state === "unlogged" && status >= 300))
    return undefined;
  return FLAWS[body.state];
}

export function callName({
  method,
  host,
  path,
  query,
  operation,
}: Pick<RecordedCall, "method" | "host" | "path" | "query" | "operation">): string {
  return `${method} ${host}${path}${query && `?${query}`}${operation ? ` (${operation})` : ""}`;
}
