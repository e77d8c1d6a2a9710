import { groupBy } from "../../../base/group";
import { countUpTo } from "../../../base/lists";
import { oncePer } from "../../../base/once";
import { isWrite } from "../../../model/progress/steps";
import type { Run } from "../../../model/run/picture";
import { wasRefused } from "../../../parse/http/api-error";
import type { Exchange, HttpMessage } from "../../../parse/http/exchange";
import { headerValue } from "../../../parse/http/message";

/** The calls that the run itself made, without a reporter's pasted curl commands. */
export const trafficOf = oncePer((run: Run) => run.exchanges.filter((call) => !call.pasted));

export function succeeded({ status }: Exchange): boolean {
  return status !== null && status < 400;
}

export function writes({ intent }: Exchange): boolean {
  return intent === "create" || intent === "update" || intent === "delete";
}

/** The line from which the run may write: beyond its end if it only plans, and 0 if it does not tell. */
const applyStart = oncePer(({ phases, steps, plans, place }: Run) => {
  const firstWrite = steps.find(isWrite)?.place;
  const line = phases.find(({ name }) => name === "apply")?.line;
  if (line !== undefined || firstWrite) return line ?? (firstWrite?.input === place.input ? firstWrite.lines[0] : 0);
  return steps.length + plans.length > 0 ? Number.POSITIVE_INFINITY : 0;
});

/** Some APIs take every call as a POST. Then the call that Terraform made, or the phase, tells a read. */
export function reads(run: Run, call: Exchange): boolean {
  if (call.intent === "read") return true;
  if (call.method !== "POST" || call.intent === "other" || call.status === 201) return false;
  return call.rpc === undefined ? startLine(call) < applyStart(run) : call.rpc.startsWith("Read");
}

export function header(message: HttpMessage | undefined, name: string): string | undefined {
  return message && headerValue(message, name);
}

export function endpointOf({ host, path, operation }: Exchange): string {
  return `${host}${path} ${operation ?? ""}`;
}

/** Whoever made the call, as closely as the log tells. */
export function ownerOf(call: Exchange): string | undefined {
  return call.resource?.address ?? call.rpcId;
}

export function startLine({ request }: Exchange): number {
  return request.place.lines[0];
}

export function endLine({ request, response }: Exchange): number {
  return (response ?? request).place.lines[1];
}

/** From the first request to the last answer. */
export function timeSpanned(calls: readonly Exchange[]): number | undefined {
  const last = calls.at(-1);
  const [from, to] = [calls[0]?.request.time, last?.response?.time ?? last?.request.time];
  return from === undefined || to === undefined ? undefined : Math.max(to - from, 0);
}

/** Up to `count` of these calls, which are in order: those just before this one. */
export function callsBefore(calls: readonly Exchange[], { index }: Exchange, count: number): Exchange[] {
  const end = countUpTo(calls, index - 1, (it) => it.index);
  return calls.slice(Math.max(end - count, 0), end);
}

export function callsAfter(calls: readonly Exchange[], { index }: Exchange, count: number): Exchange[] {
  const start = countUpTo(calls, index, (it) => it.index);
  return calls.slice(start, start + count);
}

/** The calls that were sent more than once, each as the list of its attempts. */
export const retriesOf = oncePer((run: Run) =>
  groupBy(trafficOf(run), ({ series }) => (series?.kind === "retry" ? series.first : undefined)),
);

export function attemptsOf(run: Run, call: Exchange): Exchange[] {
  return (call.series?.kind === "retry" && retriesOf(run).get(call.series.first)) || [call];
}

const callsByUrl = oncePer((run: Run) =>
  groupBy(trafficOf(run), ({ method, url, operation }) => `${method} ${url} ${operation}`),
);
const REPEATS_TRIED = 20;

/** The next few calls that ask the very same, whoever made them. */
export function repeatsOf(run: Run, call: Exchange): Exchange[] {
  const calls = callsByUrl(run).get(`${call.method} ${call.url} ${call.operation}`) ?? [];
  return callsAfter(calls, call, REPEATS_TRIED).filter((it) => it.request.body.text === call.request.body.text);
}

/** The later attempt at this call that succeeded, if one did. */
export function cureOf(run: Run, call: Exchange): Exchange | undefined {
  const last = attemptsOf(run, call).at(-1) ?? call;
  if (last !== call && succeeded(last)) return last;
  // Among parallel callers that no id tells apart, the retry can overlap another's attempt and fall out of the series.
  const overlaps = (it: Exchange): boolean => startLine(it) < endLine(last) && it.rpcId === call.rpcId && !it.resource;
  return call.series && repeatsOf(run, last).find((it) => succeeded(it) && overlaps(it));
}

export const refusalsOf = oncePer((run: Run) => trafficOf(run).filter(wasRefused));
