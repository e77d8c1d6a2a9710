import { BY_WORDING, guessed } from "../confidence";
import type { Rule } from "../rule";
import { type Failure, failedWork, providerFailures } from "../shared/errors/failures";
import { FAILED_BODY, HTML, UNDECODABLE, WAITED_IN_VAIN } from "../shared/errors/phrases";
import { exchanged } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { reportedFailure } from "../shared/traffic/reported-failure";

/** The status is only part of the error's frame, and something else is its reason. */
const OTHER_REASON = /Original Error: Code=|api error \w+|deadline exceeded|connection reset|unexpected EOF/;

export const successTreatedAsError: Rule = {
  id: "success-treated-as-error",
  summary: "The API succeeded, and the provider failed.",
  fires:
    "An error gives a 2xx status as its reason, and the body reports no failure. After a create, it warns that the object exists outside the state.",
  silent:
    "A 200 from a poll whose body says failed, a 2xx that could not be decoded, and a later error that has another reason.",
  severity: "error",
  fault: "provider",
  cause: "The API client accepts exactly one status code, and the API answers with another.",
  workaround: "After a create, import the object before trying again. After a delete, remove it with `state rm`.",
  explains: ["already-exists", "not-found-not-removed"],
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const { text, calls, action } = failure;
      const status = failure.status ?? unquotedStatus(failure);
      if (status === undefined || status >= 300 || hasOtherReason(failure)) continue;
      const call = calls.findLast((it) => it.status === status);
      if (call && reportedFailure(call)) continue;
      yield {
        // The text often ends in the object that was made.
        failure: { ...failure, reason: text.split(/[{[]/)[0] },
        message: sentences(
          `${failedWork(failure)} failed although ${call ? callName(call) : "the call"} succeeded with ${status}: ${quote(text)}.`,
          action === "create" && "The object now exists, but outside the state.",
          action === "delete" && "The object is gone, but still in the state.",
        ),
        evidence: call && exchanged(call),
        links: [status === 200 ? guessed("an error may quote a 200 that is not its reason") : !call && BY_WORDING],
      };
    }
  },
};

/** The error calls the answer unexpected without giving its status, and the log shows which that was. */
function unquotedStatus({ text, calls, ownsCalls }: Failure): number | undefined {
  const status =
    ownsCalls && /unexpected (?:api |http )?(?:response|status)/i.test(text) ? calls.at(-1)?.status : undefined;
  return status && status > 200 ? status : undefined;
}

function hasOtherReason({ text }: Failure): boolean {
  return [FAILED_BODY, HTML, UNDECODABLE, WAITED_IN_VAIN, OTHER_REASON].some((phrase) => phrase.test(text));
}
