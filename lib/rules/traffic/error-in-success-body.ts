import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Run } from "../../model/run/picture";
import { quotes } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { leavesOf } from "../../parse/values/tree-search";
import { BY_WORDING } from "../confidence";
import type { Advice, Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { FAILED_BODY, FAILED_OPERATION, NOT_FOUND, WAITED_IN_VAIN } from "../shared/errors/phrases";
import { answered, sent } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { changesOf } from "../shared/plan/planned-values";
import { reads, repeatsOf, succeeded, trafficOf, writes } from "../shared/traffic/calls";
import { isOperation, type ReportedFailure, reportedFailure } from "../shared/traffic/reported-failure";

const ANSWERS_TRIED = 3;
const EXPLAINS = /message|msg|error|reason|status|detail|result|fail|fault/i;
const NOTICED: Partial<Advice> = { fault: "unknown", cause: "Unknown, beyond what the API's message says." };

export const errorInSuccessBody: Rule = {
  id: "error-in-success-body",
  summary: "A response has a 2xx status, and its body reports a failure.",
  fires:
    "The envelope has `success: false`, `ok: false`, a failing code with a message, or errors (also inside a GraphQL mutation's result or a batch's), an operation ends as failed in an answer or by an error's words, or an error repeats a message of a 2xx answer. It says whether the run noticed. Info if a retry cured it, or if it was a read that came to no harm.",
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
      const quoted = new Map(
        failuresOf(run).flatMap((failure) => (failure.fromCore || failure.call ? [] : quotedBy(failure))),
      );
      const found = trafficOf(run).flatMap((call) => {
        const reported = reportedFailure(call) ?? quoted.get(call);
        return reported ? { call, reported } : [];
      });
      for (const { call, reported } of found) yield* observe(run, call, reported);
      if (found.length === 0) yield* failuresOf(run).filter(quotesFailedBody).map(observeQuoted);
    }
  },
};

/** However an API words its failures, a message that the error repeats from one of its last answers is one. */
function quotedBy({ calls, text, status }: Failure): [Exchange, ReportedFailure][] {
  if (status !== undefined) return [];
  return calls.slice(-ANSWERS_TRIED).flatMap((call): [Exchange, ReportedFailure][] => {
    const tree = succeeded(call) ? call.response?.body.tree : undefined;
    // What a waiter quotes of the object itself is that object's state.
    if (!tree || (WAITED_IN_VAIN.test(text) && !isOperation(tree, call))) return [];
    const told = leavesOf(tree).find(
      ({ name, node }) =>
        EXPLAINS.test(name) &&
        /\S+ \S+ \S/.test(node.text) &&
        quotes(text, node.text) &&
        !call.request.body.text.includes(node.text),
    );
    return told
      ? [[call, { sign: told.name, field: told.path, words: told.node.text, ofOperation: isOperation(tree, call) }]]
      : [];
  });
}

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

function* observe(
  run: Run,
  call: Exchange,
  { sign, field, words, ofOperation }: ReportedFailure,
): Generator<Observation> {
  const tells = ({ text }: Failure): boolean => quotes(text, words.split(": ").at(-1)?.slice(0, 60) ?? "");
  const own = failureAfter(run).get(call);
  const failure = own?.ownsCalls
    ? own
    : (capped(failuresOf(run), 100, "errors, when it matched them with answers").find(tells) ?? own);
  const isNoticed = failure !== undefined && tells(failure);
  const isRead = reads(run, call);
  if (!isNoticed && (isRead || call.intent === "delete") && NOT_FOUND.test(words)) return;
  const resource = failure?.address ?? call.resource?.address;
  const isCured = !failure && repeatsOf(run, call).some((it) => succeeded(it) && !reportedFailure(it));
  // A look whether the object exists, or a step that had been taken already.
  const isHandled =
    !failure &&
    ((NOT_FOUND.test(words) && isFollowedByWrite(run, call)) || (/\balready/i.test(words) && followsWrite(run, call)));
  const isOwnOperation = ofOperation && firstWriteOf(run) < call.index && !call.rpc?.startsWith("Read");
  const isIdle = !failure && isRead && !isOwnOperation && changesOf(run).get(resource ?? "")?.action !== "create";
  yield {
    failure: failure && { ...failure, call: undefined, reason: words },
    key: `${call.provider} ${sign} ${failure ? "" : words}`,
    message: sentences(
      `${callName(call)} was answered ${call.status}, but ${ofOperation ? "the operation failed" : "the body reports a failure"} (${sign})${words ? `: ${quote(words)}` : ""}.`,
      isNoticed && "The provider noticed, and the run failed with that message.",
      failure &&
        !isNoticed &&
        `The provider did not pass this on, and the run failed later with ${quote(failure.diagnostic.summary)}.`,
      !failure && (isCured ? "A retry succeeded." : "The run did not notice."),
    ),
    evidence: [answered(call, "the body that reports a failure", field), sent(call, "the request")],
    resource,
    severity: isCured || isIdle || isHandled ? "info" : "error",
    ...(isNoticed && NOTICED),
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

function quotesFailedBody({ status, text, fromCore }: Failure): boolean {
  if (status !== undefined) return !fromCore && status < 300 && FAILED_BODY.test(text);
  return !fromCore && FAILED_OPERATION.test(text) && !WAITED_IN_VAIN.test(text);
}

function observeQuoted(failure: Failure): Observation {
  const why = failure.status
    ? `on an answer with status ${failure.status} whose body reports a failure`
    : "because an operation that the API had accepted ended in failure";
  const message = `${failedWork(failure)} failed ${why}: ${quote(failure.text)}.`;
  return { failure, message, links: [BY_WORDING], ...NOTICED };
}
