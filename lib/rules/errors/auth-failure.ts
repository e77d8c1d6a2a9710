import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Run } from "../../model/run/picture";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { formatDuration } from "../../text/format";
import { BY_WORDING } from "../confidence";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, providerFailures } from "../shared/errors/failures";
import { ALREADY_EXISTS, anyOf, HTML, IN_USE } from "../shared/errors/phrases";
import { answered, aside, sent } from "../shared/evidence";
import { callName, durationPhrase, quote } from "../shared/messages";
import { attemptsOf, header, succeeded, timeSpanned, trafficOf } from "../shared/traffic/calls";
import { failedByThrottling } from "../shared/traffic/throttling";

const CREDENTIAL = "(?:token|credentials?|api key|access key|session|password|client secret|signature|jwt)";
const EXPIRED = anyOf(
  `expired (?:access |security |authentication )?${CREDENTIAL}`,
  `${CREDENTIAL}.{0,60}\\bexpired`,
  "token expired|session (?:has )?timed out",
  "RequestExpired",
);
const REJECTED = anyOf(
  "(?:invalid|bad|incorrect|wrong) (?:api |access |auth |authentication |bearer |client )?(?:token|credentials|api key|access key|client secret)",
  "invalid_(?:client|grant|auth)|not authenticated|asked for the client to provide credentials",
  "authentication (?:failed|error|required|failure)",
  "(?:failed|unable) to (?:authenticate|log in)|log in failed|must be logged in|(?:wrong|invalid|incorrect) user name or password",
  "(?:api key|token|credentials)\\b.{0,30}(?:(?:is|are) (?:invalid|not valid)|been revoked)",
  "unauthenticated|unauthori[sz]ed",
  "AuthFailure|SignatureDoesNotMatch|UnrecognizedClient|AADSTS\\d",
  "no valid credential",
);
const DENIED = anyOf(
  "access (?:is )?denied",
  // After a file's path, these are the machine's own words.
  String.raw`(?<!(?:open|mkdir|stat|exec|bind|connect|remove|chmod)\b.{0,200})permission denied(?!\s\(publickey)`,
  "not authori[sz]ed",
  "authori[sz]ation (?:failed|error)|unauthori[sz]ed operation",
  "(?:insufficient|missing|lacks|(?:does not|doesn't|do not|don't) have)(?: the)?(?: required| sufficient| necessary)? (?:permission|privilege|scope|authori[sz]ation)",
  "code = PermissionDenied|PERMISSION_DENIED",
  "is forbidden: User",
);
const SKEW = anyOf(
  "(?:clock|time) (?:too )?skew",
  "signature (?:not yet current|expired: \\S+ is now earlier)",
  "not within allowed clock",
  "used before issued",
  "check your (?:system )?clock",
);
/** A 403 that is about the object or the account's plan, not about who asks. */
const NOT_ABOUT_ACCESS = /quota|limit (?:exceeded|reached)|protect(?:ed|ion)|immutable|cannot be (?:changed|modified)/i;
const MAX_SKEW_MS = 5 * 60_000;

export const authFailure: Rule = {
  id: "auth-failure",
  summary: "Refused or expired credentials made the run fail.",
  fires:
    "A 401, a 403 or a code for bad or expired credentials ends in an error. It tells apart credentials that never worked, ones that expired during the run, a missing permission, a wrong clock, and a retry that reused an old signature or a single-use proof.",
  silent:
    "A 401 that a new token or a digest answer cures, a 403 that is a rate limit or a web page, and probes of the credential chain.",
  severity: "error",
  fault: "environment",
  infers: BY_WORDING.doubt,
  cause: "Usually not the provider: the credentials are wrong, or meant for another account or endpoint.",
  workaround: "Renew the credentials, and check which ones the provider picks up.",
  explains: ["api-error", "retry-loop"],
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const stale = staleProof(failure);
      if (!stale && !isAboutAccess(failure)) continue;
      const { call, status, reason } = failure;
      const found = stale ?? diagnosisOf(failure);
      const refusal = call
        ? `${callName(call)} was refused with ${status}`
        : `the API refused it${status ? ` with ${status}` : ""}`;
      yield {
        failure,
        ...found,
        message: `${failedWork(failure)} failed: ${refusal}, ${quote(reason)}. ${found.message}`,
      };
    }
  },
};

function isAboutAccess(failure: Failure): boolean {
  const { status, said, call } = failure;
  const isPage = call ? call.response?.body.format === "html" : HTML.test(said);
  if (failedByThrottling(failure) || (isPage && status !== 401)) return false;
  const says = [EXPIRED, REJECTED, DENIED, SKEW].some((phrase) => phrase.test(said));
  if (status === 403) return says || ![NOT_ABOUT_ACCESS, ALREADY_EXISTS, IN_USE].some((phrase) => phrase.test(said));
  return status === 401 || (says && (status === undefined || status === 400));
}

function diagnosisOf(failure: Failure): Observation {
  const { call, status, said } = failure;
  const worked = call && earlierSuccess(failure, call);
  const evidence = [worked && aside(answered(worked, "an earlier call that worked"))];
  const skew = call && !worked ? skewOf(call) : undefined;
  if (skew !== undefined || SKEW.test(said)) {
    const message = `The clocks of this machine and the server disagree${skew ? ` by ${formatDuration(skew)}` : ""}, which voids signatures and tokens.`;
    return {
      key: "clock",
      message,
      cause: "The machine's clock is wrong.",
      workaround: "Set the clock, for example with NTP.",
    };
  }
  if (worked && (EXPIRED.test(said) || (status === 401 && !DENIED.test(said)))) {
    return {
      key: "expired",
      message: `The credentials worked earlier in this run, and ${EXPIRED.test(said) ? "" : "may have "}expired${durationPhrase("within", timeSpanned([worked, call]))}.`,
      evidence,
      fault: "unknown",
      cause: "Unknown. The provider may fail to renew a token, or it was given one that cannot be renewed.",
      workaround: "Use credentials that last longer, or split the run with -target.",
    };
  }
  if (EXPIRED.test(said)) return { message: "The credentials have expired.", cause: "The credentials are too old." };
  if (worked || DENIED.test(said) || (status === 403 && !REJECTED.test(said))) {
    return {
      key: "permission",
      message: `${worked ? "Other calls worked, so the" : "The"} credentials probably lack a permission for this call.`,
      evidence,
      cause: "Not the provider, unless it calls more than this resource needs.",
      workaround: "Grant the permission, or use credentials that have it.",
    };
  }
  return {
    message: call
      ? "No call in this log shows that these credentials ever worked."
      : "The credentials were not accepted.",
  };
}

const successesOf = oncePer((run: Run) =>
  groupBy(trafficOf(run), (call) =>
    succeeded(call) && !/token|login|oauth/i.test(call.path) ? (call.provider ?? "") : undefined,
  ),
);

function earlierSuccess({ run }: Failure, call: Exchange): Exchange | undefined {
  const first = successesOf(run).get(call.provider ?? "")?.[0];
  return first && first.index < call.index ? first : undefined;
}

function skewOf({ response }: Exchange): number | undefined {
  const skew = Math.abs(Date.parse(header(response, "date") ?? "") - (response?.time ?? Number.NaN));
  // Old logs give no time zone, so whole half hours prove nothing.
  const halfHour = 30 * 60_000;
  const offZone = Math.min(skew % halfHour, halfHour - (skew % halfHour));
  return skew > MAX_SKEW_MS && offZone > 60_000 ? skew : undefined;
}

/** A retry that carries the date, nonce or single-use proof of the attempt before, and is refused as that was not. */
function staleProof({ run, call, status = 0, said }: Failure): Observation | undefined {
  const first = call && attemptsOf(run, call)[0];
  if (!first || first.status === status || ![400, 401, 403].includes(status)) return undefined;
  const isReused = (name: string): boolean =>
    header(first.request, name) !== undefined && header(first.request, name) === header(call.request, name);
  const isOld = status === 401 || SKEW.test(said) || EXPIRED.test(said);
  const isSpent = status === 401 || apiWords(call) === "" || /proof|nonce|replay|jti/i.test(said);
  if (!(isOld && isReused("(?:x-\\w+-)?date")) && !(isSpent && isReused("dpop|[\\w-]*nonce"))) return undefined;
  return {
    key: "stale",
    message: `The retry${durationPhrase("after", timeSpanned([first, call]))} reused the signature or proof of the first attempt${first.status ? `, which got ${first.status}` : ""}.`,
    evidence: [sent(first, "the first attempt")],
    fault: "provider",
    cause: "The request is signed once, outside the retry loop.",
    workaround: "Run it again, with a lower `-parallelism` if the retry came of throttling.",
  };
}
