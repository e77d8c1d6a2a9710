import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import { countUpTo } from "../../model/run/lists";
import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import type { Observation, Rule } from "../rule";
import { answered, endpointOf, reads, sent, succeeded, trafficOf, writes } from "../shared/traffic/calls";
import { errorEvidence, type Failure, failuresOf, undertaking } from "../shared/traffic/failures";
import { FAILED_BODY, NOT_FOUND } from "../shared/traffic/phrases";
import { changesOf } from "../shared/traffic/planned-values";
import { type ReportedFailure, reportedFailure } from "../shared/traffic/reported-failure";
import { callName, gist, quote, sentences } from "../shared/traffic/wording";

const RETRIES_TRIED = 20;

export const errorInSuccessBody: Rule = {
  id: "error-in-success-body",
  summary: "A response has a 2xx status, and its body reports a failure.",
  fires:
    "The envelope has `success: false`, `ok: false`, a failing code with a message, or errors (also inside a GraphQL mutation's result or a batch's), or an operation ends as failed. It says whether the run noticed. Info if a retry cured it, or if it was a read that came to no harm.",
  silent:
    "Empty `errors`, `failed: 0` and `error: null`; such words in user data or in an object's own status; a not-found body that was handled as one.",
  severity: "error",
  fault: "provider",
  cause: "The API client checks only the status code.",
  workaround: "Act on the message in the body, and check the object by hand.",
  needs: ["traffic"],
  explains: [
    "inconsistent-result",
    "planned-change-not-applied",
    "perpetual-diff",
    "gone-after-create",
    "wait-timeout",
    "provider-crash",
    "decode-error",
    "dropped-from-state",
  ],
  *check({ runs }) {
    for (const run of runs) {
      let isLogged = false;
      for (const call of trafficOf(run)) {
        const reported = reportedFailure(call);
        if (!reported) continue;
        isLogged = true;
        yield* observe(run, call, reported);
      }
      if (!isLogged) yield* failuresOf(run).filter(quotesFailedBody).map(observeQuoted);
    }
  },
};

const failureAfter = oncePer(
  (run: Run) =>
    new Map(
      failuresOf(run).flatMap((failure) =>
        (failure.ownsCalls ? failure.calls : failure.calls.slice(-3)).map((call) => [call, failure]),
      ),
    ),
);
/** An operation that is read before anything was written is an old one. */
const firstWriteOf = oncePer((run: Run) => trafficOf(run).find(writes)?.index ?? Number.POSITIVE_INFINITY);
const callsByEndpoint = oncePer((run: Run) => groupBy(trafficOf(run), endpointOf));

function* observe(
  run: Run,
  call: Exchange,
  { sign, field, words, ofOperation }: ReportedFailure,
): Generator<Observation> {
  const tells = ({ text }: Failure): boolean =>
    words !== "" && text.includes(words.split(": ").at(-1)?.slice(0, 60) ?? "");
  const own = failureAfter(run).get(call);
  const failure = own?.ownsCalls ? own : (failuresOf(run).slice(0, 100).find(tells) ?? own);
  const isNoticed = failure !== undefined && tells(failure);
  const isRead = reads(run, call);
  if (!isNoticed && (isRead || call.intent === "delete") && NOT_FOUND.test(words)) return;
  const resource = failure?.address ?? call.resource?.address;
  const isCured = !failure && wasRepeated(run, call);
  // A look whether the object exists, or a step that had been taken already.
  const isHandled =
    !failure &&
    ((NOT_FOUND.test(words) && isFollowedByWrite(run, call)) || (/\balready/i.test(words) && followsWrite(run, call)));
  const isOwnOperation = ofOperation && firstWriteOf(run) < call.index;
  const isIdle = !failure && isRead && !isOwnOperation && changesOf(run).get(resource ?? "")?.action !== "create";
  yield {
    key: `${call.provider} ${sign} ${gist(words)}`,
    message: sentences(
      `${callName(call)} was answered ${call.status}, but ${ofOperation ? "the operation failed" : "the body reports a failure"} (${sign})${words ? `: ${quote(words)}` : ""}.`,
      isNoticed && "The provider noticed, and the run failed with that message.",
      failure &&
        !isNoticed &&
        `The provider did not pass this on, and the run failed later with ${quote(failure.diagnostic.summary)}.`,
      !failure && (isCured ? "A retry succeeded." : "The run did not notice."),
    ),
    evidence: [
      answered(call, "the body that reports a failure", field),
      sent(call, "the request"),
      ...(failure ? errorEvidence(failure.diagnostic) : []),
    ],
    resource,
    severity: isCured || isIdle || isHandled ? "info" : "error",
    confidence: "certain",
    ...(isNoticed && {
      fault: "api",
      cause: "The API reports failures in the body, so the status code does not show them.",
    }),
  };
}

const acceptedWrites = oncePer((run: Run) =>
  groupBy(trafficOf(run), (call) =>
    writes(call) && succeeded(call) && !reportedFailure(call) ? call.resource?.address : undefined,
  ),
);

function isFollowedByWrite(run: Run, { resource, index }: Exchange): boolean {
  return (
    (acceptedWrites(run)
      .get(resource?.address ?? "")
      ?.at(-1)?.index ?? -1) > index
  );
}

function followsWrite(run: Run, { resource, index }: Exchange): boolean {
  return (acceptedWrites(run).get(resource?.address ?? "")?.[0].index ?? index) < index;
}

function wasRepeated(run: Run, call: Exchange): boolean {
  const calls = callsByEndpoint(run).get(endpointOf(call)) ?? [];
  const next = countUpTo(calls, call.index, (it) => it.index);
  const isSame = (it: Exchange): boolean =>
    it.method === call.method && it.url === call.url && it.request.body.text === call.request.body.text;
  return calls.slice(next, next + RETRIES_TRIED).some((it) => succeeded(it) && isSame(it) && !reportedFailure(it));
}

function quotesFailedBody({ status, text, fromCore }: Failure): boolean {
  return !fromCore && status !== undefined && status < 300 && FAILED_BODY.test(text);
}

function observeQuoted(failure: Failure): Observation {
  return {
    key: gist(failure.text),
    message: `${undertaking(failure)} failed on an answer with status ${failure.status} whose body reports a failure: ${quote(failure.text)}.`,
    evidence: failure.evidence,
    resource: failure.address,
    fault: "api",
  };
}
