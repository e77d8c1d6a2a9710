import type { Exchange } from "./exchange";
import { headerValue } from "./message";
import { withoutSigning } from "./url";

const TRANSIENT =
  /throttl|rate.?limit|limitexceeded|too many|try again|in progress|in.?use|dependency|not.?ready|conflict/i;
const UNFINISHED =
  /(?:status|state|phase)\w*["> :]+\W?(?:\w+_)?(?:pending|running|in.?progress|creating|updating|deleting|modifying|provisioning|accepted|queued|starting|stopping|waiting|initiali[sz]ing|building|processing|upgrading|resizing|migrating)|"done": ?false/i;

const OPERATION_PATH = /\/(?:operation\w*|asyncoperations?|jobs?|tasks?|actions)\/[^/]+$/i;
/** How much of a body is searched for a state or an error code. */
const SEARCHED_CHARS = 20_000;
/** How many different calls to one path are remembered. */
const REMEMBERED = 12;

function isSameCall(one: Exchange, other: Exchange): boolean {
  if (one.method !== other.method || one.operation !== other.operation || !isSameText(one.url, other.url)) return false;
  return one.method === "GET" || isSameText(one.request.body.text, other.request.body.text);
}

function isSameText(one: string, other: string): boolean {
  return one === other || withoutSigning(one) === withoutSigning(other);
}

function says({ response }: Exchange, pattern: RegExp): boolean {
  return response !== undefined && pattern.test(response.body.text.slice(0, SEARCHED_CHARS));
}

/** Its answer shows an object or a job that is still being worked on. */
export function isUnfinished(exchange: Exchange): boolean {
  return says(exchange, UNFINISHED);
}

function kindOfRepeat(earlier: Exchange, later: Exchange, follows: boolean): "retry" | "poll" | undefined {
  const { status, response } = earlier;
  // Calls that overlap are parallel, whatever they ask.
  if (response && response.place.lines[0] > later.request.place.lines[0]) return undefined;
  // AWS gives all attempts of a call one id.
  const invocation = headerValue(earlier.request, "amz-sdk-invocation-id");
  if (invocation && invocation === headerValue(later.request, "amz-sdk-invocation-id")) return "retry";
  if (status === null || status === 408 || status === 429 || status >= 500) return "retry";
  if (later.intent !== "read") return status >= 400 ? "retry" : undefined;
  if (status === 404) return follows ? "poll" : undefined;
  if (status >= 400) return follows || says(earlier, TRANSIENT) ? "retry" : undefined;
  const waits = status === 202 || OPERATION_PATH.test(earlier.path) || isUnfinished(earlier);
  return waits || (follows && later.rpcId !== undefined) ? "poll" : undefined;
}

/** Groups the retries and polls among one writer's exchanges, which are in order and numbered. */
export function groupSeries(exchanges: readonly Exchange[]): void {
  const byPath = new Map<string, Exchange[]>();
  const latest = new Map<string | undefined, Exchange>();
  for (const exchange of exchanges) {
    if (exchange.pasted) continue;
    const { rpcId, host, path, intent } = exchange;
    const key = `${rpcId} ${host}${path}`;
    const seen = byPath.get(key) ?? [];
    const earlier = seen.findLast((it) => isSameCall(it, exchange));
    const kind = earlier && kindOfRepeat(earlier, exchange, latest.get(rpcId) === earlier);
    if (kind) {
      earlier.series ??= { kind, first: earlier.index };
      exchange.series = earlier.series;
    }
    // A read after a write to the same path asks anew.
    const kept = seen.filter((it) => it !== earlier && (intent === "read" || path === "/" || it.intent !== "read"));
    byPath.set(key, [...kept.slice(-REMEMBERED), exchange]);
    latest.set(rpcId, exchange);
  }
}
