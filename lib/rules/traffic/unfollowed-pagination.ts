import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Run } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { isDataSource } from "../../parse/plan/address";
import type { ResourceChange } from "../../parse/plan/plan";
import type { Tree } from "../../parse/values/tree";
import { leavesOf, plainKey } from "../../parse/values/tree-search";
import { counted } from "../../text/format";
import { guessed } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { failedWork, failuresOf } from "../shared/errors/failures";
import { answered, aside, at, sent } from "../shared/evidence";
import { callName, quote, sentences } from "../shared/messages";
import { changesOf, stringsOf } from "../shared/plan/planned-values";
import { endpointOf, trafficOf } from "../shared/traffic/calls";
import type { LastPage } from "../shared/traffic/unread-pages";
import { following, pageMissedBy, unfollowedPages } from "../shared/traffic/unread-pages";

/** With more resources than this, a list that the log ties to none could be anybody's. */
const FEW_RESOURCES = 60;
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
  infers: "the object is taken to be on a later page",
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
      const missed = new Set<string>();
      for (const failure of failuresOf(run)) {
        const page = pageMissedBy(failure);
        if (!page) continue;
        missed.add(endpointOf(page.call));
        const told = observe(page, `${failedWork(failure)} then failed with ${quote(failure.text)}.`);
        // The error shows that the object was not on the page, whichever of several like requests this answered.
        yield { ...told, evidence: told.evidence.map(aside), failure, resource: failure.address, severity: "error" };
      }
      for (const page of unfollowedPages(run)) if (!missed.has(endpointOf(page.call))) yield* withoutError(run, page);
    }
  },
};

function observe({ call, more }: LastPage, harm?: string): Observation & { evidence: Citation[] } {
  const shown = more.items.length > 0 ? `${counted(more.items.length, "item")} and ` : "";
  return {
    key: `${call.provider} ${call.resourceType ?? ""}`,
    message: sentences(`${callName(call)} returned ${shown}${more.sign}, but the next page was never requested.`, harm),
    evidence: [answered(call, "the page that says there is more", more.field), sent(call, "its request")],
    resource: call.resource?.address,
  };
}

function* withoutError(run: Run, page: LastPage): Generator<Observation> {
  const { call, more } = page;
  const lost = addedAgain(run, page);
  if (lost) {
    const told = observe(page, `The plan then adds ${lost.address} again, which may well be on a later page.`);
    yield {
      ...told,
      evidence: [...told.evidence, at(lost.place, "planned to be created")],
      resource: lost.address,
      severity: "error",
    };
  } else if (!wasOnPage(run, call, more.items)) {
    const severity = mayBeHarmed(run, call.resource?.address) && !ASKS_FOR_FIRST.test(call.query) ? "warning" : "info";
    yield { ...observe(page), severity, links: [guessed("the first page may be all that was wanted")] };
  }
}

/** A lookup may have missed something unnoticed. A resource that plans no change has found all that it manages. */
function mayBeHarmed(run: Run, address = ""): boolean {
  return (
    idsOf(run).own.has(address) && (isDataSource(address) || changesOf(run).has(address) || run.outcome !== "succeeded")
  );
}

const idsOf = oncePer((run: Run) => {
  const steps = run.steps.filter((step) => step.id !== undefined);
  const parts = (id: string): string[] => [id, ...id.split(/[:/,|]/)];
  return {
    all: new Set(steps.flatMap(({ id = "" }) => parts(id))),
    own: new Map(steps.map(({ address, id = "" }) => [address, parts(id)])),
    refreshed: new Set(run.steps.filter((step) => step.kind === "refresh").map((step) => step.address)),
  };
});

function addedAgain(run: Run, { call, more }: LastPage): ResourceChange | undefined {
  const { refreshed } = idsOf(run);
  const candidates = call.resource ? [call.resource.address] : refreshed.size <= FEW_RESOURCES ? [...refreshed] : [];
  const added = candidates.filter(
    (address) => refreshed.has(address) && changesOf(run).get(address)?.action === "create",
  );
  return added.length > 0 && (call.resource || !wasOnPage(run, call, more.items))
    ? changesOf(run).get(added[0])
    : undefined;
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
  const used = following(trafficOf(run), call).flatMap(({ path, query, request }) =>
    `${path}?${query} ${request.body.text.slice(0, 4000)}`.split(/[/?&=\s",:[\]{}]+/),
  );
  return used.some((word) => values.has(word));
}
