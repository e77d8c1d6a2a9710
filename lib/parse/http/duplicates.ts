import { groupBy } from "../../base/group";
import { agree, type Call, familyOf } from "./draft";
import { lastSegment, samePath } from "./url";

// A client and its transport may each log the same attempt. The fullest account stays.

/** How many messages may lie between two accounts of one attempt. */
const REACH = 40;
const RANK = { mention: 0, summary: 2, dump: 4 };

function rankOf({ request, response }: Call): number {
  return RANK[request.dialect.detail] + (response ? 5 : 0) + (response?.hasBody ? 1 : 0);
}

function endOf({ request, response }: Call): number {
  return (response ?? request).order;
}

function isSameAttempt(earlier: Call, later: Call): boolean {
  const [a, b] = [earlier.request, later.request];
  if (!agree(earlier.response?.status, later.response?.status) || !agree(a.origin.rpcId, b.origin.rpcId)) return false;
  // Calls that are all `POST /` look alike, so `withoutRetellings` sorts these out.
  if (a.dialect.secondHand || b.dialect.secondHand || !agree(a.topic, b.topic)) return false;
  if (!samePath(a.url ?? "", b.url ?? "")) return false;
  if (b.order < endOf(earlier) || !earlier.response) return true;
  // Once a call is answered, only a record that is written afterwards, or that arrives late, can still be about it.
  return later.pairing === "same-record" || (later.response !== undefined && a.dialect.detail !== b.dialect.detail);
}

function merge(accounts: Call[]): Call {
  const best = accounts.reduce((one, other) => (rankOf(other) > rankOf(one) ? other : one));
  const { request } = best;
  for (const other of accounts) {
    if (!request.origin.rpcId && other.request.origin.rpcId) request.origin = other.request.origin;
    if (!request.url?.includes("://") && other.request.url?.includes("://")) request.url = other.request.url;
  }
  request.time = accounts[0].request.time ?? request.time;
  return best;
}

function mergeOneEndpoint(calls: Call[]): Call[] {
  const attempts: Call[][] = [];
  let near: Call[][] = [];
  for (const call of calls) {
    const { request } = call;
    near = near.filter((accounts) => accounts.some((it) => request.order - endOf(it) <= REACH)).slice(-REACH);
    const fitting = near.filter((accounts) =>
      accounts.every((it) => familyOf(it.request) !== familyOf(request) && isSameAttempt(it, call)),
    );
    // What is still under way is likelier than what is over.
    const attempt =
      fitting.find((accounts) => accounts.every((it) => !it.response || endOf(it) > request.order)) ?? fitting[0];
    if (attempt) attempt.push(call);
    else {
      attempts.push([call]);
      near.push(attempts[attempts.length - 1]);
    }
  }
  return attempts.map(merge);
}

export function mergeDuplicates(calls: Call[]): Call[] {
  if (calls.every(({ request }) => familyOf(request) === familyOf(calls[0].request))) return calls;
  const inOrder = calls.toSorted((a, b) => a.request.order - b.request.order);
  const endpoints = groupBy(inOrder, ({ request }) => `${request.method} ${lastSegment(request.url ?? "")}`);
  return [...endpoints.values()].flatMap(mergeOneEndpoint);
}
