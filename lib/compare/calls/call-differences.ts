import { groupBy } from "../../base/group";
import { distinct } from "../../base/lists";
import type { Steps } from "../../base/steps";
import type { Exchange } from "../../parse/http/exchange";
import { showValue } from "../../parse/plan/value";
import { detach, type Place } from "../../source/source";
import { align, type Key } from "../align";
import { type Both, both, type CallDifference, type Change, type Detail } from "../comparison";
import { firstPlaces, mergeDetails } from "../details";
import { differencesOf } from "../values/fields";
import { type Call, type CallForms, isWrite } from "./calls";
import { type Part, requestParts, responsePart } from "./messages";
import { type Nearest, nearestAmong } from "./nearest";

const by =
  (...respects: (keyof Call)[]): Key<Call> =>
  (call) =>
    respects.some((it) => call[it] === undefined) ? undefined : respects.map((it) => call[it]).join(" ");

/** Surest first. No round needs the resource alone to agree, since one log may tell it and the other not. */
const ROUNDS: Key<Call>[] = [
  by("resource", "request", "stage", "response"),
  by("request", "stage", "response"),
  by("resource", "request", "stage"),
  by("request", "response"),
  by("request", "stage"),
  by("resource", "request"),
  by("request"),
  by("resource", "subject", "stage"),
  by("resource", "subject"),
  by("subject", "stage"),
  by("resource"),
  by("subject"),
];

export function* callDifferences(calls: Both<Call[]>, forms: Both<CallForms>): Steps<undefined, CallDifference[]> {
  const endpoints = both((side) => groupBy(calls[side], ({ endpoint }) => endpoint));
  const nearest = { good: nearestAmong(calls.good, calls.bad), bad: nearestAmong(calls.bad, calls.good) };
  const differences: CallDifference[] = [];
  for (const endpoint of new Set([...endpoints.bad.keys(), ...endpoints.good.keys()])) {
    const own = both((side) => endpoints[side].get(endpoint) ?? []);
    const isAttributed = [own.good, own.bad].every((side) => side.some(({ resource }) => resource !== undefined));
    const rest: Key<Call> = ({ resource, isUnsure }) => (isUnsure || (isAttributed && resource) ? undefined : "");
    const { pairs, ...left } = align(own, [...ROUNDS, rest]);

    const changed: Both<Call>[] = [];
    const details: Detail[] = [];
    for (const pair of pairs) {
      const found = detailsOf(pair, forms);
      if (found.length > 0) changed.push(pair);
      for (const detail of found) details.push(detail);
      yield;
    }
    if (changed.length > 0) differences.push(changedCalls(changed, details));
    const [removed, added] = [left.good, left.bad].map((side) => side.filter(({ isUnsure }) => !isUnsure));
    if (added.length > 0) differences.push(loneCalls("added", added, nearest.good));
    if (removed.length > 0) differences.push(loneCalls("removed", removed, nearest.bad));
  }
  return differences;
}

function detailsOf(pair: Both<Call>, forms: Both<CallForms>): Detail[] {
  const exchanges = both((side) => pair[side].exchange);
  const details: Detail[] = [];
  if (pair.good.request !== pair.bad.request) {
    const parts = both((side) => requestParts(exchanges[side], forms[side].request));
    const places = both((side) => exchanges[side].request.place);
    for (const [at, good] of parts.good.entries())
      details.push(...partDetails({ good, bad: parts.bad[at] }, places, forms.bad));
  }
  if (pair.good.response === pair.bad.response) return details;
  const places = both((side) => (exchanges[side].response ?? exchanges[side].request).place);
  if (exchanges.good.status !== exchanges.bad.status) {
    details.push({ part: "status", name: "", count: 1, places, ...both((side) => statusOf(exchanges[side])) });
  }
  // An error has no field in common with a result.
  if (hasFailed(exchanges.good) !== hasFailed(exchanges.bad)) return details;
  const parts = both((side) => responsePart(exchanges[side], forms[side].response));
  return details.concat(partDetails(parts, places, forms.bad));
}

function partDetails({ good, bad }: Both<Part>, places: Both<Place>, { mayBeEqual }: CallForms): Detail[] {
  if (!good.field || !bad.field) return [];
  return differencesOf({ good: good.field, bad: bad.field }, { whole: good.whole && bad.whole, mayBeEqual })
    .filter((it) => good.part !== "url" || (it.good !== '""' && it.bad !== '""'))
    .map((difference) => ({ ...difference, name: detach(difference.name), part: good.part, count: 1, places }));
}

function hasFailed({ status }: Exchange): boolean {
  return status === null || status >= 400;
}

/** With the start of what a failure said. */
function statusOf(exchange: Exchange): string {
  const { status, response } = exchange;
  const tree = hasFailed(exchange) ? response?.body.tree : undefined;
  return detach(status === null ? "no answer" : tree ? `${status} ${showValue(tree)}` : String(status));
}

function changedCalls(pairs: Both<Call>[], details: Detail[]): CallDifference {
  const broken = pairs.find(({ good, bad }) => hasFailed(bad.exchange) && good.exchange.status !== bad.exchange.status);
  const lead = broken ?? pairs[0];
  const ordered = [lead, ...pairs.filter((pair) => pair !== lead)];
  const isOfLead = ({ places }: Detail): boolean =>
    places.bad === lead.bad.exchange.request.place || places.bad === lead.bad.exchange.response?.place;
  return {
    ...endpointFacts(
      "changed",
      ordered.map(({ bad }) => bad),
    ),
    resources: distinct(ordered.map(({ good, bad }) => (bad.exchange.resource ?? good.exchange.resource)?.address)),
    failsWith: broken?.bad.exchange.status,
    details: mergeDetails([...details.filter(isOfLead), ...details.filter((it) => !isOfLead(it))]),
    places: both((side) => firstPlaces(ordered.flatMap((pair) => placesOf(pair[side])))),
  };
}

function loneCalls(change: "added" | "removed", calls: Call[], nearestTo: Nearest): CallDifference {
  const broken = change === "added" ? calls.find(({ exchange }) => hasFailed(exchange)) : undefined;
  const lead = broken ?? calls[0];
  const own = firstPlaces([lead, ...calls.filter((call) => call !== lead)].flatMap(placesOf));
  const other = firstPlaces([nearestTo(lead)?.exchange.request.place]);
  return {
    ...endpointFacts(change, calls),
    resources: distinct(calls.map(({ exchange }) => exchange.resource?.address)),
    failsWith: broken?.exchange.status,
    details: [],
    places: change === "added" ? { good: other, bad: own } : { good: own, bad: other },
  };
}

function endpointFacts(
  change: Change,
  calls: readonly Call[],
): Omit<CallDifference, "resources" | "failsWith" | "details" | "places"> {
  const [{ exchange, path }] = calls;
  const { method, operation, provider } = exchange;
  return { kind: "call", change, method, path, operation, provider, count: calls.length, writes: isWrite(exchange) };
}

function placesOf({ exchange: { request, response } }: Call): (Place | undefined)[] {
  return [request.place, response?.place.lines[0] === request.place.lines[0] ? undefined : response?.place];
}
