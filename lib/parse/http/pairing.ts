import { groupBy } from "../../base/group";
import type { Affinities } from "./affinity";
import { type Call, type Draft, familyOf, isComplete } from "./draft";
import { mergeDuplicates } from "./duplicates";
import type { Pairing } from "./exchange";
import { matchMessages } from "./matching";
import { withoutReprints } from "./reprints";
import { lastSegment } from "./url";

interface Round {
  /** Messages are paired within equal keys. One without a key sits this round out. */
  keyOf(draft: Draft): string | undefined;
  /** What it means that a request was the only one open under its key. */
  alone: Pairing;
}

const ROUNDS: Round[] = [
  { keyOf: (it) => it.id, alone: "id" },
  { keyOf: ({ origin: { rpcId }, topic }) => (rpcId && topic ? rpcId + topic : rpcId), alone: "id" },
  { keyOf: (it) => it.topic, alone: "echo" },
  { keyOf: (it) => it.url && lastSegment(it.url), alone: "echo" },
  { keyOf: () => "", alone: "order" },
];

class Pairer {
  readonly calls: Call[] = [];
  private readonly taken = new Set<Draft>();

  constructor(private readonly affinities: Affinities) {}

  add(request: Draft, response: Draft, pairing: Pairing): void {
    this.calls.push({ request, response, pairing });
    this.taken.add(request).add(response);
  }

  left(drafts: readonly Draft[]): Draft[] {
    return drafts.filter((draft) => !this.taken.has(draft));
  }

  pair(drafts: readonly Draft[]): void {
    let left = drafts;
    for (const { keyOf, alone } of ROUNDS) {
      left = this.left(left);
      if (!left.some((draft) => draft.side === "response" && keyOf(draft) !== undefined)) continue;
      for (const group of groupBy(left, keyOf).values()) {
        for (const { request, response, grounds } of matchMessages(group, this.affinities)) {
          // An RPC of the provider's own makes calls for every resource, so its id tells nothing.
          const isShared =
            alone === "id" && !request.id && !request.topic && request.origin.rpc?.startsWith("Configure");
          this.add(request, response, grounds !== "alone" ? grounds : isShared ? "order" : alone);
        }
      }
    }
  }
}

/** A response that names its method and URL is a whole exchange, unless it is an error quoting a call. */
function addWholeResponses(pairer: Pairer, drafts: readonly Draft[]): void {
  const whole = pairer.left(drafts).filter(({ side, method, url }) => side === "response" && method && url);
  if (whole.length === 0) return;
  const logged = new Set(pairer.calls.map(({ request }) => `${request.method}${request.url}`));
  for (const draft of whole) {
    const isQuoted = draft.complaint && (draft.dialect.id !== "fields" || logged.has(`${draft.method}${draft.url}`));
    if (!isQuoted) pairer.add(draft, draft, "same-record");
  }
}

/** Requests of a family that logs no answers, with the answers of a family that logs no requests. */
function mixedLeftovers(left: Draft[], drafts: Draft[]): Draft[] {
  const spoken = new Set(drafts.filter((it) => !it.complaint).map((it) => familyOf(it) + it.side));
  const otherSide = (draft: Draft): string => familyOf(draft) + (draft.side === "request" ? "response" : "request");
  return left.filter((draft) => !draft.complaint && !spoken.has(otherSide(draft)));
}

function pairAcrossFamilies(calls: Call[], left: Draft[], drafts: Draft[], affinities: Affinities): void {
  const open = new Map(calls.filter((call) => !call.response).map((call) => [call.request, call]));
  const waiting = left.filter((draft) => draft.side === "response" || open.has(draft));
  const late = new Pairer(affinities);
  late.pair(mixedLeftovers(waiting, drafts));
  for (const call of late.calls) Object.assign(open.get(call.request) as Call, call);
}

function isBelieved({ request, response }: Call, answeredWordings: Set<string | undefined>): boolean {
  if (response) return true;
  if (request.dialect.detail === "mention") return false;
  return request.wording === undefined || request.failed || answeredWordings.has(request.wording);
}

/** Unless the logger is known, a response's id may be the server's own, and its URL that of something else. */
function dropFalseKeys(drafts: readonly Draft[]): void {
  const worded = drafts.filter(
    (it) => it.side === "response" && (it.wording !== undefined || (it.id && familyOf(it) === "wire")),
  );
  if (worded.length === 0) return;
  const requests = drafts.filter((it) => it.side === "request");
  const ids = new Set(requests.map(({ id }) => id));
  const ends = new Set(requests.map(({ url = "" }) => lastSegment(url)));
  const sharesIds = worded.some(({ id }) => id !== undefined && ids.has(id));
  for (const response of worded) {
    if (!sharesIds) response.id = undefined;
    if (response.url && !response.method && !ends.has(lastSegment(response.url))) response.url = undefined;
  }
}

/** The calls among one writer's messages, in no particular order. */
export function pairMessages(messages: readonly Draft[], affinities: Affinities): Call[] {
  const drafts = withoutReprints(messages.filter(isComplete));
  dropFalseKeys(drafts);
  const pairer = new Pairer(affinities);
  for (const draft of drafts) if (draft.request) pairer.add(draft.request, draft, "same-record");
  for (const family of groupBy(drafts, familyOf).values()) {
    pairer.pair(family.filter((draft) => !draft.complaint));
    // An error's status is an answer only to a request that has no other.
    if (family.some((draft) => draft.complaint)) pairer.pair(family);
  }
  addWholeResponses(pairer, drafts);

  const left = pairer.left(drafts);
  const unanswered = left.filter((draft) => draft.side === "request");
  const calls = mergeDuplicates([
    ...pairer.calls,
    ...unanswered.map((request): Call => ({ request, response: undefined, pairing: undefined })),
  ]);
  if (left.some((draft) => draft.side === "response")) pairAcrossFamilies(calls, left, drafts, affinities);

  const answeredWordings = new Set(calls.filter((call) => call.response).map((call) => call.request.wording));
  return withoutRetellings(calls.filter((call) => isBelieved(call, answeredWordings)));
}

function withoutRetellings(calls: Call[]): Call[] {
  if (!calls.some(({ request }) => request.dialect.secondHand)) return calls;
  const firstHand = calls.filter(({ request }) => !request.dialect.secondHand);
  const logged = new Set(firstHand.map(({ request }) => request.operation?.name));
  return calls.filter(({ request }) => !request.dialect.secondHand || !logged.has(request.operation?.name));
}
