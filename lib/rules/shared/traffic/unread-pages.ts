import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import type { Run } from "../../../model/run/picture";
import { fieldsHolding } from "../../../model/trails/object-view";
import type { Exchange } from "../../../parse/http/exchange";
import { canonical } from "../../../parse/plan/value";
import { fieldLike, listIn } from "../../../parse/values/tree-search";
import { type Failure, latest, mayBeAbsent } from "../errors/failures";
import { NOT_FOUND } from "../errors/phrases";
import { callsAfter, endpointOf, reads, succeeded, trafficOf, writes } from "./calls";
import type { MorePages } from "./paging";
import { morePages, pageSizeOf, positionOf } from "./paging";

/** A page of a list that has more, none of which was asked for. */
export interface LastPage {
  call: Exchange;
  more: MorePages;
}

/** How many of the calls that follow a page are searched for the next page, or for the use of an item. */
const CALLS_TRIED = 60;

export const unfollowedPages = oncePer((run: Run): LastPage[] => {
  const lists = groupBy(trafficOf(run), (call) =>
    call.status === 200 && reads(run, call) ? endpointOf(call) : undefined,
  );
  const asked = groupBy(trafficOf(run), endpointOf);
  return [...lists].flatMap(([endpoint, calls]) =>
    calls.flatMap((call) => {
      const more = morePages(call);
      if (!more || pageSizeOf(call) === 1) return [];
      const endsLog =
        run.outcome === "unknown" && run.plans.length === 0 && following(trafficOf(run), call).length < 10;
      const later = following(asked.get(endpoint) ?? [], call).filter((it) => reads(run, it));
      return endsLog || isFollowed(run, { call, more }, later) ? [] : { call, more };
    }),
  );
});

export function following(calls: Exchange[], call: Exchange): Exchange[] {
  return callsAfter(calls, call, CALLS_TRIED);
}

function isFollowed(run: Run, { call, more: { pointer, items } }: LastPage, later: Exchange[]): boolean {
  const position = positionOf(call);
  // Some loggers leave the query out, and then the next page looks like a repeat whose answer has other items.
  const hasOtherItems = ({ response }: Exchange): boolean => {
    const others = new Set(listIn(response?.body.tree)?.node.children.map((it) => canonical(it)));
    return response?.body.text !== call.response?.body.text && !items.some((it) => others.has(canonical(it)));
  };
  const isNext = (next: Exchange): boolean =>
    next.query === "" && call.query === "" && next.request.body.text === call.request.body.text
      ? next.rpcId === call.rpcId && hasOtherItems(next)
      : positionOf(next) !== position || next.query.includes(pointer ?? "\n");
  if (later.some(isNext)) return true;
  const linked = pointer?.includes("/") ? pointer.replace(/^\w+:\/\/[^/]*|\?.*/g, "") : call.path;
  return linked !== call.path && following(trafficOf(run), call).some(({ path }) => path === linked);
}

const pageIndex = oncePer((run: Run) => {
  const pages = unfollowedPages(run);
  const creates = trafficOf(run).filter((call) => call.intent === "create" && !reads(run, call) && succeeded(call));
  const filled = new Set(creates.map(({ host, path }) => host + path));
  return {
    byCall: new Map(pages.map((page) => [page.call, page])),
    /** Those of a collection that the run adds to. */
    filled: pages
      .map(({ call }) => call)
      .filter(({ host, path }) => filled.has(host + path))
      .sort((a, b) => a.index - b.index),
  };
});

/** The page at which a resource's search ended, if it then failed for not finding something. */
export const pageMissedBy = oncePer((failure: Failure): LastPage | undefined => {
  const page = lastPageBefore(failure);
  return page && mayBeAbsent(failure) && !lacksCreated(page, failure) ? undefined : page;
});

/** The page lacks what the resource's create returned, by its id or name. */
function lacksCreated({ call }: LastPage, { calls, ownsCalls }: Failure): boolean {
  const created = ownsCalls ? calls.find(writes)?.response?.body.tree : undefined;
  const id = (fieldLike(created, /^(?:id|uuid)$/) ?? fieldLike(created, /^name$/))?.text;
  return id !== undefined && call.response !== undefined && fieldsHolding(call.response, id).length === 0;
}

function lastPageBefore(failure: Failure): LastPage | undefined {
  const { run, text, call, calls, ownsCalls, diagnostic, type } = failure;
  const isAbsent = text.includes("now absent") || mayBeAbsent(failure);
  if (call || !(isAbsent || NOT_FOUND.test(text))) return undefined;
  const { byCall, filled } = pageIndex(run);
  const own = calls.findLast((it) => byCall.has(it));
  if (own || !(isAbsent || failure.action === "create")) return own && byCall.get(own);
  // Parallel creates all read the same list, so the log cannot tell which of those reads was this resource's.
  const create = ownsCalls ? calls.find(writes) : undefined;
  const fits = (read: Exchange): boolean =>
    create ? read.path === create.path && read.index > create.index : (read.resourceType ?? type) === type;
  const shared = latest(filled, diagnostic).findLast(fits);
  return shared && byCall.get(shared);
}
