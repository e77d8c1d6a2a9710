import { oncePer } from "../../../base/once";
import type { Run } from "../../../model/run/picture";
import { apiWords } from "../../../parse/http/api-error";
import type { Exchange } from "../../../parse/http/exchange";
import type { Failure } from "../errors/failures";
import { THROTTLED } from "../errors/phrases";
import { header, refusalsOf } from "./calls";

/** A limit on how many objects there may be, which no waiting cures. Some APIs answer it with 429 too. */
const OBJECT_QUOTA =
  /maximum (?:number|allowed) of (?!requests|calls|attempts|retries)|quota.{0,80}(?:exceeded|reached).{0,40}\b(?:limit: ?\d|in region)/i;

export function isThrottled(call: Exchange): boolean {
  const words = apiWords(call);
  if (call.status === 429) return THROTTLED.test(words) || !OBJECT_QUOTA.test(words);
  if (call.status === 404 || call.status === 422) return false;
  const remaining = (): string | undefined =>
    header(call.response, "x-ratelimit-remaining") ?? header(call.response, "ratelimit-remaining");
  return saysThrottled(words) || (call.status === 403 && remaining() === "0");
}

export const throttledCalls = oncePer((run: Run) => refusalsOf(run).filter(isThrottled));

export function failedByThrottling({ call, status, text }: Failure): boolean {
  if (call) return isThrottled(call);
  return status === 429 ? THROTTLED.test(text) || !OBJECT_QUOTA.test(text) : status !== 404 && saysThrottled(text);
}

/** Rate limits and throttles are also things that one configures, so the word alone is not enough. */
function saysThrottled(text: string): boolean {
  return (
    THROTTLED.test(text) &&
    /exceed|too many|reached|\bhit\b|throttled|Throttling(?:Exception|[:. ]+(?:Rate|User))|^Throttling|rate[ _-]?limited|slow ?down|abuse|too high/i.test(
      text,
    )
  );
}
