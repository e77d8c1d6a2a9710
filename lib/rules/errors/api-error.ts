import type { Exchange } from "../../parse/http/exchange";
import type { Fault, Observation, Rule } from "../rule";
import { apiErrorOf, apiWords } from "../shared/traffic/api-error-body";
import { answered, header, sent } from "../shared/traffic/calls";
import { errorEvidence, type Failure, providerFailures, undertaking } from "../shared/traffic/failures";
import { callName, gist, quote, sentences } from "../shared/traffic/wording";

/** How clients word an API's refusal when they leave out its status. */
const REFUSAL =
  /\b[Aa]pi error \w+:|\bAPI (?:returned|responded with) an error|\bCode="?[\w.]+"?,? Message=|rpc error: code = (?:InvalidArgument|NotFound|AlreadyExists|PermissionDenied|ResourceExhausted|FailedPrecondition|Unauthenticated)/;
const RETIRED = /\bdeprecated\b|no longer (?:supported|available)|\b(?:sunset|retired|discontinued|decommissioned)\b/i;

export const apiError: Rule = {
  id: "api-error",
  summary: "An HTTP error made the run fail.",
  fires:
    "A 4xx or 5xx is followed by an error for the same resource or call, or an error quotes one. It leads with the API's own message, and says so if the error left that out or if the endpoint is retired.",
  silent:
    "A 404 before a create or after a delete, probes for optional settings, a digest challenge, and whatever a retry cured.",
  severity: "error",
  fault: "api",
  cause: "A wrong payload, validation that the provider lacks, or a fault of the API itself.",
  workaround: "Act on the API's message. To tell provider from API, replay the request with curl.",
  needs: [],
  general: true,
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const { call, status = 0, text } = failure;
      if (call) yield logged(failure, call);
      else if (status >= 400 || (status === 0 && REFUSAL.test(text))) yield quoted(failure);
    }
  },
};

function logged(failure: Failure, call: Exchange): Observation {
  const { message, field } = apiErrorOf(call);
  const words = apiWords(call);
  const isLeftOut = message !== undefined && !letters(failure.text).includes(letters(message).slice(0, 40));
  const notices = ["Deprecation", "Sunset"].flatMap((name) => {
    const value = header(call.response, name.toLowerCase());
    return value ? [`${name}: ${value}`] : [];
  });
  return {
    key: `${failure.type} ${call.status} ${gist(words)}`,
    message: sentences(
      words
        ? `The API said ${quote(words)} (${call.status}) to ${callName(call)}.`
        : `The API answered ${callName(call)} with ${call.status} and no message.`,
      `${undertaking(failure)} failed${isLeftOut ? ", with an error that leaves this message out" : ""}.`,
      retirement(failure),
      notices.length > 0 && `The response has ${notices.join(" and ")}.`,
    ),
    evidence: [
      answered(call, `the API's answer, ${call.status}`, field),
      sent(call, "the request"),
      ...errorEvidence(failure.diagnostic),
    ],
    resource: failure.address,
    confidence: failure.ownsCalls || !isLeftOut ? "certain" : "likely",
    fault: faultOf(failure),
  };
}

function quoted(failure: Failure): Observation {
  const { status, text } = failure;
  return {
    key: `${failure.type} ${status} ${gist(text)}`,
    message: sentences(
      `${undertaking(failure)} failed because the API answered ${status ?? "with an error"}: ${quote(text)}.`,
      retirement(failure),
    ),
    evidence: failure.evidence,
    resource: failure.address,
    fault: faultOf(failure),
  };
}

function retirement({ status, said }: Failure): string | false {
  return (
    (status === 410 || RETIRED.test(said)) &&
    "This looks like an endpoint retired by the API: a newer provider may use its successor."
  );
}

function faultOf({ status = 400 }: Failure): Fault {
  if (status >= 500 || status === 429) return "api";
  if (status === 401 || status === 403 || status === 407) return "environment";
  return status === 400 || status === 409 || status === 422 ? "configuration" : "provider";
}

/** So that quoting and escapes do not count. */
function letters(text: string): string {
  return text.toLowerCase().replace(/[^a-z]/g, "");
}
