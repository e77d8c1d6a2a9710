import { apiErrorOf, apiWords, quotes } from "../../parse/http/api-error";
import { BY_WORDING } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, providerFailures } from "../shared/errors/failures";
import { RETIRED } from "../shared/errors/phrases";
import { at } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { header } from "../shared/traffic/calls";

/** How clients word an API's refusal when they leave out its status. */
const REFUSAL =
  /\b[Aa]pi error \w+:|\bAPI (?:returned|responded with) an error|\bCode="?[\w.]+"?,? Message=|\bErrorCode: [A-Z][\w.]+ .{0,200}\bMessage: |rpc error: code = (?:InvalidArgument|NotFound|AlreadyExists|PermissionDenied|ResourceExhausted|FailedPrecondition|Unauthenticated)/;
const INTERNAL = /\b(?:Internal(?:Server|Service)?(?:Error|Failure)|ServiceUnavailable)/;

export const apiError: Rule = {
  id: "api-error",
  summary: "An HTTP error made the run fail.",
  fires:
    "A 4xx or 5xx is followed by an error for the same resource or call, or an error quotes one. It leads with the API's own message, and says so if the error left that out or if the endpoint is retired.",
  silent:
    "A 404 before a create or after a delete, probes for optional settings, a digest challenge, and whatever a retry cured.",
  severity: "error",
  fault: "unknown",
  cause: "Unknown. It may be a value in the configuration, the provider's request, or the API itself.",
  workaround: "Act on the API's message. To tell provider from API, replay the request with curl.",
  general: true,
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const { call, status = 0, text } = failure;
      if (call || status >= 400 || (status === 0 && REFUSAL.test(text))) yield observe(failure);
    }
  },
};

function observe(failure: Failure): Observation {
  const { call, status, text, said } = failure;
  const { message, field } = call ? apiErrorOf(call) : {};
  const words = apiWords(call);
  const asked = call && call.pairing !== "guess" ? ` to ${callName(call)}` : "";
  const notices = ["Deprecation", "Sunset"].flatMap((name) => {
    const value = header(call?.response, name.toLowerCase());
    return value ? [`${name}: ${value}`] : [];
  });
  const isInternal = (status ?? 0) >= 500 || INTERNAL.test(said);
  return {
    failure,
    message: sentences(
      !call && `${failedWork(failure)} failed because the API answered ${status ?? "with an error"}: ${quote(text)}.`,
      call &&
        (words
          ? `The API said ${quote(words)} (${status})${asked}.`
          : `The API gave ${status} and no message${asked}.`),
      call &&
        `${failedWork(failure)} failed${message && !quotes(text, message.slice(0, 60)) ? ", with an error that leaves this message out" : ""}.`,
      (status === 410 || RETIRED.test(said)) &&
        "This looks like an endpoint retired by the API: a newer provider may use its successor.",
      notices.length > 0 && `The response has ${notices.join(" and ")}.`,
    ),
    evidence: [call?.response && at(call.response.place, `the API's answer, ${status}`, field)],
    links: [!call && BY_WORDING],
    ...(isInternal && {
      fault: "api",
      cause: "The API reports a failure of its own.",
      workaround: "Run it again. If it fails the same way, give the request to the API's support.",
    }),
  };
}
