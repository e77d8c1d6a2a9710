import { distinct } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Run } from "../../model/run/picture";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { BY_WORDING, inferred } from "../confidence";
import type { Advice, Observation, Rule } from "../rule";
import { type Failure, failedWork, failuresOf } from "../shared/errors/failures";
import { ALREADY_EXISTS, CONCURRENT, IN_USE } from "../shared/errors/phrases";
import { answered, aside, at, sent } from "../shared/evidence";
import { callName, quote, sentences, shortened } from "../shared/messages";
import {
  attemptsOf,
  callsAfter,
  callsBefore,
  cureOf,
  endLine,
  ownerOf,
  refusalsOf,
  startLine,
  trafficOf,
  writes,
} from "../shared/traffic/calls";
import { type LostUpdate, lostUpdates } from "../shared/traffic/lost-updates";
import { isThrottled } from "../shared/traffic/throttling";

const CONFLICTS = new Set([409, 412, 423]);
/** Terraform works on ten resources at once unless told otherwise, so a rival is among the nearest writes. */
const WRITES_TRIED = 30;
const NO_RIVAL: Partial<Advice> = {
  fault: "unknown",
  cause: "Unknown. The log does not show whether the other change was this run's, somebody else's or the API's own.",
  workaround: "Run it again. If it comes back, try `-parallelism=1`.",
};

export const concurrentWrites: Rule = {
  id: "concurrent-writes",
  summary: "Overlapping writes to one object collide.",
  fires:
    "Writes to one object, or under one parent, overlap and one gets 409, 412 or 423; or the API says that another operation is in progress; or two callers read and then write one URL, and the later write lacks what the earlier added. Info if retries cured it.",
  silent: 'Parallel writes to different objects or that all succeed, and a 409 that means "exists" or "in use".',
  severity: "error",
  fault: "provider",
  cause: "The provider takes no lock for the parent object, and does not retry on a conflict.",
  workaround: "Apply with `-parallelism=1`, or chain the resources with `depends_on`.",
  explains: [
    "api-error",
    "retry-loop",
    "planned-change-not-applied",
    "unplanned-change",
    "inconsistent-result",
    "perpetual-diff",
  ],
  *check({ runs }) {
    for (const run of runs) {
      const failures = failuresOf(run).filter((failure) => !failure.fromCore);
      const failureOf = new Map(failures.map((failure) => [failure.call, failure]));
      for (const call of refusalsOf(run)) {
        if (writes(call)) yield* observeRefusal(run, call, failureOf.get(call));
      }
      yield* failures
        .filter(({ call, text }) => !(call && writes(call)) && CONCURRENT.test(text) && !/state lock/i.test(text))
        .map(observeText);
      for (const lost of lostUpdates(run)) yield observeLoss(lost);
    }
  },
};

function* observeRefusal(run: Run, call: Exchange, failure: Failure | undefined): Generator<Observation> {
  const cure = cureOf(run, call);
  if (cure ? attemptsOf(run, call)[0] !== call : !failure) return;
  const words = apiWords(call);
  const says = CONCURRENT.test(failure?.said ?? words) && !isThrottled(call);
  if (!says && (!CONFLICTS.has(call.status ?? 0) || ALREADY_EXISTS.test(words) || IN_USE.test(words))) return;
  const rival = rivalOf(run, attemptsOf(run, call)[0]);
  if (!says && !rival) return;
  yield {
    failure,
    key: `${call.provider} ${call.resourceType}`,
    message: sentences(
      `${callName(call)} was refused with ${call.status}${words ? `, ${quote(words)}` : ""}${rival ? `, while another write was under way: ${rival.method} ${shortened(rival.path, 100)}` : ""}.`,
      failure ? `${failedWork(failure)} failed.` : "A retry succeeded.",
    ),
    evidence: [
      at(call.response?.place ?? call.request.place, "the refusal"),
      rival && aside(sent(rival, "the other write")),
    ],
    resource: failure?.address ?? call.resource?.address,
    severity: failure ? "error" : "info",
    links: [!rival && BY_WORDING, !says && inferred("the API does not say that the other write was in the way")],
    ...(!rival && NO_RIVAL),
  };
}

const writesOf = oncePer((run: Run) => trafficOf(run).filter(writes));

/** Another caller's write to the same object or parent that was in flight, or that came after this caller's read. */
function rivalOf(run: Run, call: Exchange): Exchange | undefined {
  const all = writesOf(run);
  const owner = ownerOf(call);
  const related = [...callsBefore(all, call, WRITES_TRIED), ...callsAfter(all, call, WRITES_TRIED)].filter((other) => {
    const isOwn = attemptsOf(run, other)[0] === call || (owner !== undefined && ownerOf(other) === owner);
    return !isOwn && other.host === call.host && shareParent(other.path, call.path);
  });
  const overlapping = related.find((other) => startLine(other) <= endLine(call) && startLine(call) <= endLine(other));
  // A failed precondition means that the object changed since it was read, however briefly before.
  return (
    overlapping ??
    related.findLast((other) => call.status === 412 && other.index < call.index && other.path === call.path)
  );
}

function shareParent(a: string, b: string): boolean {
  const [left, right] = [a, b].map((path) => path.split("/").filter(Boolean));
  const differs = left.findIndex((segment, index) => segment !== right[index]);
  const shared = differs < 0 ? left.length : differs;
  return shared >= 2 && shared >= Math.min(left.length, right.length) - 2;
}

function observeText(failure: Failure): Observation {
  const message = `${failedWork(failure)} failed because another change to the same object was under way: ${quote(failure.text)}.`;
  return { failure, message, links: [BY_WORDING], ...NO_RIVAL };
}

function observeLoss({ staleRead, earlier, later, value, field }: LostUpdate): Observation {
  return {
    key: `lost ${later.provider}`,
    message: `Two callers read and then wrote ${shortened(later.path, 100)} at the same time. The later ${later.method} lacks ${field.findLast((step) => typeof step === "string") ?? "the element"} "${shortened(value, 80)}", which the earlier had just set, so that update was lost without an error.`,
    evidence: [
      sent(earlier, "the write that added it", field),
      sent(later, "the write that lacks it"),
      answered(staleRead, "the read that it was built on"),
    ],
    links: [inferred("the later write is taken to replace the whole object")],
    others: distinct([earlier.resource?.address, later.resource?.address]),
  };
}
