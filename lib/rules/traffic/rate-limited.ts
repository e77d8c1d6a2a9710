import { groupBy } from "../../base/group";
import { distinct } from "../../base/lists";
import type { Remark, Run } from "../../model/run/picture";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { counted, formatDuration } from "../../text/format";
import { BY_WORDING } from "../confidence";
import type { Citation, Observation, Rule, Severity } from "../rule";
import { type Failure, failuresOf } from "../shared/errors/failures";
import { quotedStatus } from "../shared/errors/quoted-status";
import { answered, aside, at, theError } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { attemptsOf, cureOf, header } from "../shared/traffic/calls";
import { failedByThrottling, throttledCalls } from "../shared/traffic/throttling";

/** So few, if retries cured them, are part of normal life. */
const HARMLESS = 2;
const SHOWN = 20;
/** Logs stamp a request a little before it leaves, and old ones only to the second. */
const CLOCK_SLACK_MS = 1000;

interface Wait {
  from: number;
  waited: number;
  asked: number;
}

export const rateLimited: Rule = {
  id: "rate-limited",
  summary: "The API throttled the run.",
  fires:
    "A 429, a throttling code, or a 403 with no quota remaining. An error if the run failed for it, and info if one or two calls were retried with success. It gives the count, the time lost, and whether `Retry-After` was obeyed.",
  silent:
    "Rate-limit headers on a success, `Retry-After` on a 201, a 202 or a poll, and quotas on the number of objects.",
  severity: "warning",
  fault: "unknown",
  cause: "The API's limit was reached. The log does not show whether this run alone used it up.",
  workaround: "Lower `-parallelism`, raise the provider's retry setting, or split the state.",
  explains: ["retry-loop", "api-error", "dropped-from-state", "wait-timeout"],
  *check({ runs }) {
    for (const run of runs) {
      const failures = failuresOf(run).filter(
        (failure) => !failure.fromCore && (failedByThrottling(failure) || endsThrottled(failure)),
      );
      const calls = throttledCalls(run);
      const remarks = calls.length > 0 ? [] : run.remarks.filter(tellsOfThrottling);
      if (calls.length > 0) yield fromTraffic(run, calls, failures);
      else if (remarks.length + failures.length > 0) yield fromText(remarks, failures);
    }
  },
};

/** A client that gives up often says no more than that. */
function endsThrottled({ calls, ownsCalls, text }: Failure): boolean {
  return ownsCalls && calls.at(-1)?.status === 429 && /giving up|deadline|timeout|retries/i.test(text);
}

function tellsOfThrottling({ kind, text }: Remark): boolean {
  return (
    kind === "failed-attempt" &&
    (quotedStatus(text) === 429 || /rate limit(?:ed| exceeded| reached| hit)|throttl(?:ed|ing)/i.test(text))
  );
}

function fromTraffic(run: Run, calls: Exchange[], failures: Failure[]): Observation {
  const [first] = calls;
  const words = apiWords(first);
  const waits = waitsAfter(run, calls);
  const lost = timeCovered(waits);
  const asked = waits.filter((wait) => wait.asked > 0);
  const early = asked.find(({ waited, asked }) => waited + CLOCK_SLACK_MS < asked);
  const isCured = run.outcome === "succeeded" || calls.every((call) => cureOf(run, call));
  const example = `${callName(first)} with ${first.status}${words ? `, ${quote(words)}` : ""}`;
  return {
    key: first.provider ?? "",
    message: sentences(
      calls.length === 1
        ? `The API throttled ${example}.`
        : `The API throttled ${counted(calls.length, "call")}, first ${example}.`,
      lost > 0 && `Waiting to retry took ${formatDuration(lost)}.`,
      early &&
        `Retry-After asked for ${formatDuration(early.asked)}, but the retry came after ${formatDuration(early.waited)}.`,
      !early && asked.length > 0 && "Retry-After was obeyed.",
      failures.length > 0 ? failed(failures) : isCured && "The run went on.",
    ),
    evidence: [...calls.slice(0, SHOWN).map((call) => aside(answered(call, "throttled"))), ...errorsOf(failures)],
    others: distinct([...failures.map((it) => it.address), ...calls.map((call) => call.resource?.address)]),
    severity: severityOf(failures, isCured ? calls.length : Number.POSITIVE_INFINITY),
    ...((early || (failures.length > 0 && !calls.some(({ series }) => series))) && {
      fault: "provider",
      cause: early
        ? "The provider does not wait as long as the API asks."
        : "The provider does not retry a throttled call.",
    }),
  };
}

function fromText(remarks: Remark[], failures: Failure[]): Observation {
  const told =
    remarks.length > 0
      ? `The provider tells of being throttled ${counted(remarks.length, "time")}`
      : "The API throttled the run";
  return {
    key: remarks[0]?.provider ?? "",
    message: sentences(`${told}: ${quote((failures[0] ?? remarks[0]).text)}.`, failures.length > 0 && failed(failures)),
    evidence: [...errorsOf(failures), ...remarks.slice(0, SHOWN).map(({ place }) => at(place, "throttled"))],
    others: distinct(failures.map((it) => it.address)),
    severity: severityOf(failures, remarks.length),
    links: [BY_WORDING],
  };
}

/** For each throttled call that was sent again, the pause before that and the one that the API asked for. */
function waitsAfter(run: Run, calls: Exchange[]): Wait[] {
  const throttled = new Set(calls);
  return [...groupBy(calls, (call) => attemptsOf(run, call)[0]).keys()].flatMap((first) => {
    const attempts = attemptsOf(run, first);
    return attempts.slice(1).flatMap((retry, index) => {
      const { response } = attempts[index];
      if (!throttled.has(attempts[index]) || response?.time === undefined || retry.request.time === undefined)
        return [];
      return [
        {
          from: response.time,
          waited: Math.max(retry.request.time - response.time, 0),
          asked: Number(header(response, "retry-after")) * 1000 || 0,
        },
      ];
    });
  });
}

/** Calls that wait side by side lose the time only once. */
function timeCovered(waits: Wait[]): number {
  let [total, end] = [0, Number.NEGATIVE_INFINITY];
  for (const { from, waited } of waits.toSorted((a, b) => a.from - b.from)) {
    total += Math.max(from + waited - Math.max(from, end), 0);
    end = Math.max(end, from + waited);
  }
  return total;
}

function failed(failures: Failure[]): string {
  return failures.length === 1
    ? `${failures[0].address ?? "The run"} failed for it.`
    : `${counted(failures.length, "resource")} failed for it.`;
}

function errorsOf(failures: Failure[]): Citation[] {
  return failures.slice(0, SHOWN).map(({ diagnostic }) => theError(diagnostic));
}

function severityOf(failures: Failure[], count: number): Severity {
  if (failures.length > 0) return "error";
  return count <= HARMLESS ? "info" : "warning";
}
