import { groupBy } from "../../base/group";
import { append } from "../../base/lists";
import type { Run } from "../../model/run/picture";
import { apiWords, wasRefused } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { fieldLike, listIn } from "../../parse/values/tree-search";
import { inferred } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { type Failure, failuresOf, mayBeAbsent } from "../shared/errors/failures";
import { NOT_FOUND } from "../shared/errors/phrases";
import { answered, exchanged } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { refusalsOf, succeeded, trafficOf, writes } from "../shared/traffic/calls";
import { reportedFailure } from "../shared/traffic/reported-failure";
import { pageMissedBy } from "../shared/traffic/unread-pages";

const NOW_ABSENT = /Root (?:resource|object) was present, but now absent/;
/** The error is about reading back what was made, not about something that the create refers to. */
const READING_BACK =
  /^(?:\S+ ){0,4}(?:read|reading|retrieving|fetching|getting|refreshing)\b|after creat|(?:just|newly|the|was) created|waiting for .{0,200}creat|couldn't find resource/i;
const CREATES_TRIED = 20;

interface Vanishing {
  create: Exchange;
  read: Exchange;
}

export const goneAfterCreate: Rule = {
  id: "gone-after-create",
  summary: "An object was created, and then not found.",
  fires:
    'A create succeeds, a read of the new object gives 404 or an empty list, and the resource fails or is "present, but now absent". It gives the gap between the two. Info if a later read finds it.',
  silent:
    "A 404 before the create or after a delete, a 404 on an optional sub-resource, a create whose own body reports a failure, and a list that was read only to its first page.",
  severity: "error",
  fault: "provider",
  cause: "Unknown. The API may lag while Read does not retry, or Read looks under the wrong id, scope or page.",
  workaround: "Import the object, which probably exists, and try `-parallelism=1`.",
  explains: ["inconsistent-result", "api-error", "already-exists", "wait-timeout"],
  *check({ runs }) {
    for (const run of runs) {
      yield* failuresOf(run).flatMap(observeFailure);
      yield* curedReads(run);
    }
  },
};

function observeFailure(failure: Failure): Observation[] {
  const { text, action, calls, address } = failure;
  const isAbsent = NOW_ABSENT.test(text);
  const isMissing = !failure.fromCore && (failure.status === 404 || NOT_FOUND.test(failure.said));
  if ((!isAbsent && !isMissing && !mayBeAbsent(failure)) || (action !== undefined && action !== "create")) return [];
  const seen = vanishingIn(failure);
  if (mayBeAbsent(failure) && seen?.read !== calls.at(-1)) return [];
  const lastWrite = failure.ownsCalls ? calls.findLast(writes) : undefined;
  if (lastWrite && (wasRefused(lastWrite) || reportedFailure(lastWrite))) return [];
  const newId = lastWrite && fieldLike(lastWrite.response?.body.tree, /^(?:id|uuid)$/)?.text;
  const readsBack = READING_BACK.test(text) || (Boolean(newId) && text.split(/[^\w-]+/).includes(newId ?? ""));
  if (!seen && (mayBeAbsent(failure) || pageMissedBy(failure) || !(isAbsent || (action === "create" && readsBack))))
    return [];
  return [
    {
      failure,
      message: sentences(
        seen
          ? `${describe(seen)}.`
          : `${address ?? "An object"} was created, but the provider did not find it when it read it back.`,
        isAbsent
          ? "Terraform then reported the object as present, but now absent."
          : `The run failed with ${quote(text)}.`,
      ),
      evidence: seen && evidenceOf(seen),
      links: [
        !seen && inferred("the log does not show the read"),
        mayBeAbsent(failure) && inferred("the log does not say what was inconsistent"),
      ],
    },
  ];
}

function vanishingIn({ calls, ownsCalls }: Failure): Vanishing | undefined {
  const read = calls.slice(-CREATES_TRIED).findLast((call) => call.intent === "read" && findsNothing(call));
  const made = calls.filter(
    (call) => read && call.index < read.index && succeeded(call) && writes(call) && call.intent !== "delete",
  );
  const create =
    read && (made.slice(-CREATES_TRIED).findLast((call) => isReadBy(call, read)) ?? (ownsCalls ? made[0] : undefined));
  return read && create && { create, read };
}

function findsNothing(read: Exchange): boolean {
  if (wasRefused(read)) return read.status === 404 || NOT_FOUND.test(apiWords(read));
  return listIn(read.response?.body.tree)?.node.children.length === 0;
}

function isReadBy(create: Exchange, { path }: Exchange): boolean {
  if (create.path === path) return path.length > 1 && create.method === "PUT";
  const id = path.slice(path.lastIndexOf("/") + 1);
  return id !== "" && (create.response?.body.text ?? "").split(/[\s",:{}[\]<>/]+/).includes(id);
}

/** 404s for a new object that a later read of it cured. */
function* curedReads(run: Run): Generator<Observation> {
  const exchanges = refusalsOf(run).some(({ status }) => status === 404) ? trafficOf(run) : [];
  const lastFound = groupBy(exchanges, (call) => (call.intent === "read" && succeeded(call) ? call.path : undefined));
  const creates = new Map<string, Exchange[]>();
  for (const call of exchanges) {
    if (call.intent === "delete") creates.delete(call.path);
    else if (succeeded(call) && (call.intent === "create" || call.method === "PUT")) append(creates, call.path, call);
    const cure =
      call.status === 404 && call.intent === "read" && call.path.length > 1
        ? lastFound.get(call.path)?.at(-1)
        : undefined;
    if (!cure || cure.index < call.index) continue;
    const parent = call.path.slice(0, call.path.lastIndexOf("/"));
    const create = [call.path, parent]
      .flatMap((path) => creates.get(path)?.slice(-CREATES_TRIED) ?? [])
      .find((it) => isReadBy(it, call));
    if (!create) continue;
    yield {
      key: `cured ${call.provider}`,
      message: `${describe({ create, read: call })}. A later read found it.`,
      evidence: [...evidenceOf({ create, read: call }), answered(cure, "found later")],
      resource: call.resource?.address,
      severity: "info",
      fault: "api",
      cause: "The API is eventually consistent.",
      workaround: "None is needed: the provider waited.",
    };
  }
}

function describe({ create, read }: Vanishing): string {
  const [from, to] = [create.response?.time, read.request.time];
  const gap = from === undefined || to === undefined ? "then" : `${Math.max(to - from, 0)} ms later`;
  const outcome = wasRefused(read) ? `was answered ${read.status}` : "returned an empty list";
  return `${callName(create)} succeeded with ${create.status}, and ${gap} ${callName(read)} ${outcome}`;
}

function evidenceOf({ create, read }: Vanishing): Citation[] {
  return [...exchanged(read, "the read that found nothing"), answered(create, "the create's answer")];
}
