import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { distinct } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Remark, Run } from "../../model/run/picture";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { BY_WORDING } from "../confidence";
import type { Advice, Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { CONCURRENT, IN_USE, NOT_FOUND } from "../shared/errors/phrases";
import { quotedStatus } from "../shared/errors/quoted-status";
import { answered, aside, at, exchanged } from "../shared/evidence";
import { callName, durationPhrase, quote, sentences, shortened } from "../shared/messages";
import {
  callsBefore,
  cureOf,
  ownerOf,
  retriesOf,
  succeeded,
  timeSpanned,
  trafficOf,
  writes,
} from "../shared/traffic/calls";
import { isThrottled } from "../shared/traffic/throttling";

const FAILURES_IN_A_LOOP = 3;
const CALLS_TRIED = 60;
const QUICK_MS = 60_000;
/** Statuses that say the request itself is wrong. */
const HOPELESS = new Set([400, 401, 403, 405, 406, 410, 413, 415, 422]);
const LOST_BODY = /with Body length 0/;
const GAVE_UP =
  /(?:giving up|gave up|failed) after (\d+) (?:attempt|retr|tries)|max(?:imum)? (?:number of )?(?:attempts|retries),? \(?(\d+)/i;
const RETRIED_CALL = /\b(GET|HEAD|POST|PUT|PATCH|DELETE) (https?:\/\/[^\s"]+)/;
const RETRIES_ANYTHING: Partial<Advice> = { fault: "provider", cause: "Every error is treated as worth a retry." };

export const retryLoop: Rule = {
  id: "retry-loop",
  summary: "One request failed and was sent again and again.",
  fires:
    "The same method, URL, query and body fail three times or more. It points out a 4xx that can never succeed, and a retry that lost its body. Info if it ended in success, or the run did without it, within a minute.",
  silent:
    "Polls that are answered with 2xx, 404s while waiting for an object to appear or go, reads and deletes of what is deleted already, reads after a write that fail until the object is ready, and one path with different queries or actions.",
  severity: "warning",
  fault: "unknown",
  cause: "Unknown, beyond what the first answer says.",
  workaround: "Act on the first failure, not on the final timeout.",
  general: true,
  *check({ runs }) {
    for (const run of runs) {
      const lostBody = failuresOf(run).filter(({ text }) => LOST_BODY.test(text));
      const logged = [...retriesOf(run).values()].flatMap((attempts) => fromTraffic(run, attempts));
      const told = logged.length > 0 ? [] : fromRemarks(run);
      yield* [...logged, ...told, ...lostBody.map(bodyWasLost)];
      if (logged.length + told.length === 0) yield* failuresOf(run).flatMap(gaveUp);
    }
  },
};

const hasFailedAttempts = oncePer((run: Run) => run.remarks.some(({ kind }) => kind === "failed-attempt"));

/** Its caller has just written something, or anybody has where the log does not tell callers apart. */
function isWait(run: Run, read: Exchange): boolean {
  return writesBefore(run, read).some((it) => (ownerOf(it) ?? ownerOf(read)) === (ownerOf(read) ?? ownerOf(it)));
}

/** Some APIs answer 403 or 400 for what is gone, and a provider may ask several times to be sure. */
function followsDelete(run: Run, read: Exchange): boolean {
  const write = writesBefore(run, read).findLast(({ path }) => path === read.path);
  return write?.method === "DELETE" && (read.status ?? 500) < 500 && !isThrottled(read);
}

function writesBefore(run: Run, call: Exchange): Exchange[] {
  return callsBefore(trafficOf(run), call, CALLS_TRIED).filter((it) => writes(it) && succeeded(it));
}

function fromTraffic(run: Run, attempts: Exchange[]): Observation[] {
  // Some providers log requests and no answers, so silence is a failure only in a run that had trouble.
  const hadTrouble = run.outcome === "failed" || hasFailedAttempts(run);
  const failures = attempts.filter((call) => (call.status === null ? hadTrouble : !succeeded(call)));
  if (failures.length < FAILURES_IN_A_LOOP) return [];
  const [first] = failures;
  const last = attempts[attempts.length - 1];
  const words = apiWords(first);
  const isGone = first.status === 404 || NOT_FOUND.test(words);
  if (first.intent === "read" ? isGone || followsDelete(run, first) : first.intent === "delete" && isGone) return [];
  const statuses = distinct(failures.map(({ status }) => status ?? "no answer")).join(", ");
  const took = timeSpanned(attempts);
  const cure = succeeded(last) ? last : cureOf(run, last);
  // A read that is refused until a machine has booted or a grant has spread is a wait.
  if (cure && first.intent === "read" && !isThrottled(first) && isWait(run, first)) return [];
  const isCured = cure !== undefined || (last.intent === "delete" && last.status === 404);
  const canPass = isThrottled(first) || IN_USE.test(words) || CONCURRENT.test(words);
  const isHopeless = !isCured && !canPass && HOPELESS.has(first.status ?? 0);
  const isProbe = isHopeless && run.outcome === "succeeded";
  return [
    {
      key: `${first.provider} ${first.method} ${first.operation ?? first.resourceType} ${statuses} ${isCured} ${words}`,
      message: sentences(
        `${callName(first)} failed ${failures.length} times${durationPhrase("in", took)} (${statuses})${isCured ? " before it succeeded" : " and never succeeded"}.`,
        words !== "" && `The first answer said ${quote(words)}.`,
        isHopeless && `A ${first.status} says that the request itself is refused, so no retry could succeed.`,
      ),
      evidence: [...exchanged(first, "the first attempt"), aside(answered(cure ?? last, "the last attempt"))],
      resource: attempts.find((call) => call.resource)?.resource?.address,
      severity: (isCured || isProbe) && (took ?? 0) <= QUICK_MS ? "info" : "warning",
      ...(isHopeless && RETRIES_ANYTHING),
    },
  ];
}

/** The one-line notes of an HTTP client that logs nothing else. */
function fromRemarks(run: Run): Observation[] {
  const callOf = ({ kind, text }: Remark): string | undefined =>
    kind === "failed-attempt" && /retrying/i.test(text) && quotedStatus(text) !== 404
      ? RETRIED_CALL.exec(text)?.[0]
      : undefined;
  return [...groupBy(run.remarks, callOf)].flatMap(([call, remarks]): Observation[] => {
    const failure = capped(failuresOf(run), 100, "errors, when it matched them with retries").find(({ text }) =>
      text.includes(call.split(" ")[1]),
    );
    const count = remarks.length + (failure ? 1 : 0);
    if (count < FAILURES_IN_A_LOOP) return [];
    const [first, last] = [remarks[0], remarks[remarks.length - 1]];
    const took = first.time === undefined || last.time === undefined ? undefined : last.time - first.time;
    const status = quotedStatus(first.text);
    return [
      {
        key: `${first.provider} ${status}`,
        message: `${shortened(call, 140)} failed ${count} times${durationPhrase("in", took)}${status ? ` (${status})` : ""}${failure ? " and never succeeded" : ""}.`,
        evidence: [at(first.place, "the first retry"), at(last.place, "the last retry")],
        failure,
        severity: !failure && run.outcome === "succeeded" && (took ?? 0) <= QUICK_MS ? "info" : "warning",
        ...(HOPELESS.has(status ?? 0) && RETRIES_ANYTHING),
      },
    ];
  });
}

function gaveUp(failure: Failure): Observation[] {
  const match = GAVE_UP.exec(failure.text);
  const attempts = Number(match?.[1] ?? match?.[2] ?? 0);
  if (failure.fromCore || attempts < FAILURES_IN_A_LOOP || failure.status === 404) return [];
  const message = `${failedWork(failure)} failed after ${attempts} attempts at one request: ${quote(failure.text)}.`;
  return [{ failure, message, links: [BY_WORDING] }];
}

function bodyWasLost(failure: Failure): Observation {
  const message = `${failedWork(failure)} failed because a retry was sent without its body, which hides the first failure: ${quote(failure.text)}.`;
  return { failure, key: "lost body", message, fault: "provider", cause: "The body is not rewound between attempts." };
}
