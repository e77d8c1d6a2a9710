import { distinct } from "../../base/lists";
import type { Steps } from "../../base/steps";
import type { Picture } from "../../model/run/picture";
import { comparePlaces } from "../../model/run/places";
import { readPicture } from "../../model/run/read";
import { diagnose } from "../../rules/diagnose";
import type { Finding } from "../../rules/rule";
import type { Place, RedactedSource } from "../../source/source";
import { overlaps } from "../places";
import { cutSources } from "./cut";
import { type Gathered, gather } from "./gather";
import type { Subject } from "./subject";
import { findThread } from "./thread";

/** Some runs of the inputs, and what the analysis made of them. */
export interface Part {
  sources: readonly RedactedSource[];
  ranges: readonly Place[];
  picture: Picture;
  findings: readonly Finding[];
}

/**
 * `own`: the subject's lines alone. `strays`: also what belongs to no resource. `related`: also the resources that
 * share a finding or its evidence with it. `all`: every resource. `whole`: every line of its runs.
 */
export type Reach = "own" | "strays" | "related" | "all" | "whole";

/**
 * The fewest lines that read to the same findings for the subject. A rule may lean on anything, even on what did not
 * happen, so each try is analysed, and the reach grows until the findings agree.
 */
export function* choosePlaces(
  part: Part,
  subject: Subject,
  withStrays: boolean,
): Steps<unknown, { places: Place[]; reach: Reach }> {
  let tried = -1;
  for (const [reach, widened] of widenings(part, subject)) {
    const gathered = gather(part.picture, part.findings, widened, withStrays || reach !== "own");
    if (gathered.places.length === 0) return { places: [], reach };
    // A try reads the whole part twice, so one that adds nothing is not made.
    const extent = widened.resources.size + gathered.places.length;
    if (extent === tried) continue;
    tried = extent;
    const places = yield* withThreads(part, widened, gathered);
    if (yield* readsAlike(part, places, subject)) return { places, reach };
  }
  return { places: [...part.ranges], reach: "whole" };
}

function* widenings({ picture, findings }: Part, subject: Subject): Generator<[Reach, Subject]> {
  yield ["own", subject];
  yield ["strays", subject];
  const related = subject.including(findings.flatMap((it) => (subject.concerns(it) ? it.resources : [])));
  yield ["related", related];
  // What the slice cannot leave out, such as a crash, would be blamed on the subject if its own resource were missing.
  const held = gather(picture, findings, related, true).places;
  const entangled = findings.filter(({ evidence }) => evidence.some((it) => held.some((place) => overlaps(it, place))));
  yield ["related", related.including(entangled.flatMap(({ resources }) => resources))];
  const named = [...picture.plans.flatMap((plan) => plan.changes), ...picture.steps, ...picture.diagnostics];
  const called = picture.exchanges.map(({ resource }) => resource?.address);
  yield ["all", subject.including(distinct([...named.map(({ address }) => address), ...called]))];
}

function* withThreads(part: Part, subject: Subject, { places, exchanges }: Gathered): Steps<unknown, Place[]> {
  const rpcIds = new Set(distinct(exchanges.map(({ rpcId }) => rpcId)));
  const interest = { subject, rpcIds, kept: places.toSorted(comparePlaces) };
  const threads: Place[][] = [];
  for (const range of part.ranges) threads.push(yield* findThread(part.sources[range.input], range, interest));
  return places.concat(threads.flat());
}

/** The subject's findings must be the same, and the gaps must raise no alarm of their own. */
function* readsAlike(part: Part, places: readonly Place[], subject: Subject): Steps<unknown, boolean> {
  const found = yield* diagnose(yield* readPicture(cutSources(part.sources, places)));
  const [before, after] = [part.findings, found].map((findings) => new Set(findings.flatMap((it) => claimsOf(it))));
  const owed = part.findings.flatMap((finding) => (subject.concerns(finding) ? claimsOf(finding, subject) : []));
  const made = found.flatMap((finding) => claimsOf(finding, finding.severity === "info" ? subject : undefined));
  return owed.every((claim) => after.has(claim)) && made.every((claim) => before.has(claim));
}

/** What a finding says of each of its resources, or of those in the subject. */
function claimsOf({ rule, severity, resources }: Finding, subject?: Subject): string[] {
  const addresses = resources.length === 0 ? [""] : resources.filter((address) => subject?.covers(address) ?? true);
  return addresses.map((address) => `${rule} ${severity} ${address}`);
}
