import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import { countUpTo } from "../../model/run/lists";
import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { isDataSource } from "../../parse/plan/address";
import type { Tree } from "../../parse/values/tree";
import { counted } from "../../text/format";
import type { Evidence, Observation, Rule } from "../rule";
import { answered, endpointOf, reads, sent, trafficOf } from "../shared/traffic/calls";
import { errorEvidence, failuresOf } from "../shared/traffic/failures";
import { type MorePages, morePages, pageSizeOf, positionOf } from "../shared/traffic/paging";
import { NOT_FOUND } from "../shared/traffic/phrases";
import { changesOf, stringsOf } from "../shared/traffic/planned-values";
import { leavesOf, plainKey } from "../shared/traffic/trees";
import { callName, quote, sentences } from "../shared/traffic/wording";

/** How many of the calls that follow a page are searched for the next page, or for the use of an item. */
const CALLS_TRIED = 60;
const ASKS_FOR_FIRST = /(?:^|&)\$?(?:sort|order)\w*=/i;
const IDENTIFYING = /^(?:name|slug|key|login|username|email|title|displayname)$|(?:id|arn)$/;

export const unfollowedPagination: Rule = {
  id: "unfollowed-pagination",
  summary: "A list has more pages, and none of them is requested.",
  fires:
    'A response has a next link, token or cursor, `more: true`, or a total above the items so far, in its body or headers, and no later request asks for the next page. An error if the run then says "not found", or plans to add the resource that the list was read for. Info if the log does not tell what the list was read for, or if that resource plans no change.',
  silent: "The wanted item was on the page; probes with `limit=1`; a last page; an empty token; a log that ends there.",
  severity: "warning",
  fault: "provider",
  cause: "The provider makes one list call where it needs a loop.",
  workaround: "Look the object up by its id, or narrow the filter until it is on the first page.",
  needs: ["traffic"],
  explains: [
    "gone-after-create",
    "already-exists",
    "inconsistent-result",
    "perpetual-diff",
    "read-mismatch",
    "not-found-not-removed",
  ],
  *check({ runs }) {
    for (const run of runs) {
      const lists = groupBy(trafficOf(run), (call) => (reads(run, call) ? endpointOf(call) : undefined));
      for (const calls of lists.values()) {
        for (const [index, call] of calls.entries()) {
          const more = call.status === 200 ? morePages(call) : undefined;
          if (!more || pageSizeOf(call) === 1 || endsLog(run, call)) continue;
          if (!isFollowed(run, call, more, calls.slice(index + 1, index + 1 + CALLS_TRIED)))
            yield* observe(run, call, more);
        }
      }
    }
  },
};

function endsLog(run: Run, call: Exchange): boolean {
  return run.outcome === "unknown" && run.plans.length === 0 && following(run, call).length < 10;
}

function following(run: Run, call: Exchange): Exchange[] {
  const exchanges = trafficOf(run);
  const at = countUpTo(exchanges, call.index, (it) => it.index);
  return exchanges.slice(at, at + CALLS_TRIED);
}

function isFollowed(run: Run, call: Exchange, { pointer }: MorePages, later: Exchange[]): boolean {
  const position = positionOf(call);
  // Some loggers leave the query out, and then the next page looks like a repeat with another answer.
  const isNext = (next: Exchange): boolean =>
    next.query === "" && call.query === "" && next.request.body.text === call.request.body.text
      ? next.rpcId === call.rpcId && next.response?.body.text !== call.response?.body.text
      : positionOf(next) !== position || next.query.includes(pointer ?? "\n");
  if (later.some(isNext)) return true;
  const linked = pointer?.includes("/") ? pointer.replace(/^\w+:\/\/[^/]*|\?.*/g, "") : call.path;
  return linked !== call.path && following(run, call).some(({ path }) => path === linked);
}

function* observe(run: Run, call: Exchange, more: MorePages): Generator<Observation> {
  const harm = harmOf(run, call, more.items);
  if (!harm && wasOnPage(run, call, more.items)) return;
  const resource = harm?.address ?? call.resource?.address;
  const shown = more.items.length > 0 ? `${counted(more.items.length, "item")} and ` : "";
  yield {
    key: `${call.provider} ${call.resourceType ?? ""}`,
    message: sentences(
      `${callName(call)} returned ${shown}${more.sign}, but the next page was never requested.`,
      harm?.sentence,
    ),
    evidence: [
      answered(call, "the page that says there is more", more.field),
      sent(call, "its request"),
      ...(harm?.evidence ?? []),
    ],
    resource,
    severity: harm ? "error" : mayBeHarmed(run, resource) && !ASKS_FOR_FIRST.test(call.query) ? "warning" : "info",
    confidence: harm ? "likely" : "possible",
  };
}

/** A lookup may have missed something unnoticed. A resource that plans no change has found all that it manages. */
function mayBeHarmed(run: Run, address = ""): boolean {
  return (
    idsOf(run).own.has(address) && (isDataSource(address) || changesOf(run).has(address) || run.outcome !== "succeeded")
  );
}

const missesOf = oncePer((run: Run) => {
  const misses = failuresOf(run).filter(
    ({ text, call }) => !call && (NOT_FOUND.test(text) || text.includes("now absent")),
  );
  return new Map(misses.flatMap((failure) => failure.calls.slice(-CALLS_TRIED).map((call) => [call, failure])));
});

const idsOf = oncePer((run: Run) => {
  const steps = run.steps.filter((step) => step.id !== undefined);
  const parts = (id: string): string[] => [id, ...id.split(/[:/,|]/)];
  return {
    all: new Set(steps.flatMap(({ id = "" }) => parts(id))),
    own: new Map(steps.map(({ address, id = "" }) => [address, parts(id)])),
    refreshed: new Map(run.steps.filter((step) => step.kind === "refresh").map((step) => [step.address, step])),
  };
});

function harmOf(
  run: Run,
  call: Exchange,
  items: readonly Tree[],
): { address: string | undefined; sentence: string; evidence: Evidence[] } | undefined {
  const failure = missesOf(run).get(call);
  if (failure) {
    return {
      address: failure.address,
      sentence: `The run then failed with ${quote(failure.text)}.`,
      evidence: errorEvidence(failure.diagnostic),
    };
  }
  const { refreshed } = idsOf(run);
  const candidates = call.resource
    ? [call.resource.address]
    : refreshed.size <= CALLS_TRIED
      ? [...refreshed.keys()]
      : [];
  const lost = candidates
    .map((address) => changesOf(run).get(address))
    .find((change) => {
      if (change?.action !== "create" || !refreshed.has(change.address)) return false;
      return call.resource !== undefined || !wasOnPage(run, call, items);
    });
  if (!lost) return undefined;
  const sentence = `The plan then adds ${lost.address} again, which may well be on a later page.`;
  return { address: lost.address, sentence, evidence: [{ ...lost.place, label: "planned to be created" }] };
}

/** An item is the resource's own, or the calls that follow use one. */
function wasOnPage(run: Run, call: Exchange, items: readonly Tree[]): boolean {
  const keys = items.flatMap((item) =>
    leavesOf(item).filter(({ name, path }) => path.length <= 2 && IDENTIFYING.test(plainKey(name))),
  );
  const counts = groupBy(keys, ({ node }) => node.text);
  // What all items share, such as their parent's id, picks none of them.
  const values = new Set(
    [...counts]
      .filter(([text, list]) => text !== "" && (list.length < items.length || items.length === 1))
      .map(([text]) => text),
  );
  const address = call.resource?.address;
  const own = address === undefined ? undefined : idsOf(run).own.get(address);
  if (own ? own.some((id) => values.has(id)) : [...values].some((value) => idsOf(run).all.has(value))) return true;
  const change = address === undefined ? undefined : changesOf(run).get(address);
  if (change && stringsOf(change).some(({ text }) => values.has(text))) return true;
  const used = following(run, call).flatMap(({ path, query, request }) =>
    `${path}?${query} ${request.body.text.slice(0, 4000)}`.split(/[/?&=\s",:[\]{}]+/),
  );
  return used.some((word) => values.has(word));
}
