import { groupBy } from "../../base/group";
import type { Crash, Run } from "../../model/run/picture";
import { stepsOf } from "../../model/trails/histories";
import type { Exchange } from "../../parse/http/exchange";
import { formatDuration } from "../../text/format";
import { guessed, inferred } from "../confidence";
import type { Rule } from "../rule";
import { ownFrames, showFrame } from "../shared/errors/frames";
import { at, sent } from "../shared/evidence";
import { callName, sentences } from "../shared/messages";
import { endpointOf, timeSpanned, trafficOf } from "../shared/traffic/calls";

/** A call has stalled once it has waited this many times as long as the slowest that its provider got an answer to. */
const TIMES_SLOWEST = 3;
/** Or this long, in any case. */
const LONG_MS = 60_000;
const LEAST_MS = 1500;

export const stalledCall: Rule = {
  id: "stalled-call",
  summary: "A call was still unanswered, long after the others, when the log ended or the run was stopped.",
  fires:
    "The run was cut off, cancelled or sent a signal, and a request had by then waited three times as long as the provider's slowest answer, or a minute. With a goroutine dump, it names the provider's function that was blocked.",
  silent:
    "A run that came to its end; a request just before the log was cut; a provider that logs no answers; a call whose resource went on to other calls.",
  severity: "error",
  fault: "unknown",
  cause: "Unknown. The API, a proxy or the network held the call, and the provider's client sets no shorter timeout.",
  workaround:
    "Send the same request with curl from the same machine. SIGQUIT makes a hanging provider log where it is.",
  explains: ["provider-crash"],
  *check({ runs }) {
    for (const run of runs) {
      const dump = run.crashes.find(({ blocked }) => blocked);
      const stalled = dump || run.outcome === "cancelled" || run.outcome === "unknown" ? [...stalledCalls(run)] : [];
      for (const { call, waited, slowest } of stalled) {
        const isDumped = dump !== undefined && (dump.provider ?? call.provider) === call.provider;
        yield {
          key: `${call.provider} ${call.host} ${call.operation}`,
          message: sentences(
            `${callName(call)}${call.host ? ` to ${call.host}` : ""} was still unanswered after ${formatDuration(waited)}, when the ${run.outcome !== "unknown" ? "run was stopped" : "log ends"}.`,
            slowest !== undefined && `The provider's other calls were answered within ${formatDuration(slowest)}.`,
            isDumped && whereBlocked(dump),
          ),
          evidence: [
            sent(call, "the request that got no answer"),
            isDumped && at(dump.places[0], "the goroutine dump"),
          ],
          resource: call.resource?.address,
          links: [
            !isDumped &&
              (slowest === undefined
                ? guessed("the provider may log no answers")
                : inferred("the answer may only be missing from the log")),
          ],
        };
      }
      if (!dump || stalled.length > 0) continue;
      yield {
        key: "dump",
        message: `${whereBlocked(dump)} No logged call was waiting for an answer.`,
        evidence: [at(dump.places[0], "the goroutine dump")],
        links: [inferred("a dump shows one moment, and not how long it lasted")],
        cause: "Unknown. It waits for a lock, a timer or a call that it does not log.",
        workaround: "Read that function in the provider's source.",
      };
    }
  },
};

function* stalledCalls(run: Run): Generator<{ call: Exchange; waited: number; slowest: number | undefined }> {
  for (const calls of groupBy(trafficOf(run), ({ provider }) => provider ?? "").values()) {
    const open = calls.filter(({ response, status }) => !response && status === null);
    // Where most calls get no answer, the provider logs none.
    if (open.length === 0 || (calls.length > 10 && open.length * 2 > calls.length)) continue;
    const times = calls.flatMap((call) => (call.response && timeSpanned([call])) ?? []);
    const slowest = times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : undefined;
    const patience = Math.min(Math.max(TIMES_SLOWEST * (slowest ?? LONG_MS), LEAST_MS), LONG_MS);
    const threadOf = (call: Exchange): string => call.rpcId ?? call.resource?.address ?? endpointOf(call);
    const lastOf = new Map(calls.map((call) => [threadOf(call), call]));
    for (const call of open) {
      const waited = (run.endTime ?? Number.NaN) - (call.request.time ?? Number.NaN);
      const hasEnded = stepsOf(run, call.resource?.address ?? "").at(-1)?.outcome === "completed";
      if (waited >= patience && lastOf.get(threadOf(call)) === call && !hasEnded) yield { call, waited, slowest };
    }
  }
}

function whereBlocked({ blocked }: Crash): string {
  const frames = ownFrames(blocked?.frames ?? []);
  // The innermost are the layers of its HTTP client, which every call passes.
  const frame = frames.find(({ name }) => !/RoundTrip|\.[Dd]o(?:Request)?$/.test(name)) ?? frames[0];
  return `The provider was blocked${frame ? ` in ${showFrame(frame)}` : ""}, in the state “${blocked?.state}”.`;
}
