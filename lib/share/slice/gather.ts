import { distinct } from "../../base/lists";
import type { Picture } from "../../model/run/picture";
import type { Exchange } from "../../parse/http/exchange";
import { configAddress } from "../../parse/plan/address";
import type { Plan } from "../../parse/plan/plan";
import type { Finding } from "../../rules/rule";
import type { Place } from "../../source/source";
import { overlaps, startOf } from "../places";
import type { Subject } from "./subject";

/** What the analysis knows to bear on a subject. */
export interface Gathered {
  places: Place[];
  exchanges: Exchange[];
}

/** With `strays`, also the traffic and warnings that belong to no resource, and so may belong to these. */
export function gather(picture: Picture, findings: readonly Finding[], subject: Subject, strays: boolean): Gathered {
  const evidence = evidenceOf(picture, findings, subject);
  const exchanges = exchangesOf(picture, subject, new Set(evidence.map(startOf)), strays);
  const changes = picture.plans.flatMap((plan) => [...plan.changes, ...plan.drift]);
  const own = [...changes, ...picture.steps, ...picture.diagnostics].filter(({ address }) => subject.covers(address));
  const blocks = new Set(own.map(({ address = "" }) => configAddress(address)));
  const hasProvider = picture.providers.some(({ name }) => subject.coversProvider(name));
  if (evidence.length + exchanges.length + own.length === 0 && !hasProvider) return { places: [], exchanges };

  // An error without an address is about the whole run, and the run would seem to have succeeded without it.
  const diagnostics = picture.diagnostics.filter(({ address, severity }) =>
    address === undefined ? strays || severity === "error" : subject.covers(address),
  );
  const places = [
    ...picture.runs.flatMap((run) => run.landmarks),
    ...picture.plans.flatMap(frameOf),
    ...evidence,
    ...exchanges.flatMap(placesOf),
    ...[...changes, ...picture.remarks].filter(({ address }) => subject.covers(address)).map(({ place }) => place),
    ...diagnostics.flatMap((diagnostic) => diagnostic.places),
    ...picture.crashes.flatMap((crash) => crash.places),
    ...picture.config.filter(({ address }) => blocks.has(address)).map(({ place }) => place),
  ];
  return { places, exchanges };
}

/** The lines that open and close a plan, unless they are a change's own. */
function frameOf({ place: { input, lines }, changes, drift }: Plan): Place[] {
  const edges = lines.map((line): Place => ({ input, lines: [line, line] }));
  return edges.filter((edge) => ![...changes, ...drift].some(({ place }) => overlaps(place, edge)));
}

/** A finding on many resources has evidence for each. That of the others is left out. */
function evidenceOf({ plans, exchanges }: Picture, findings: readonly Finding[], subject: Subject): Place[] {
  return findings.flatMap((finding) => {
    if (!subject.concerns(finding)) return [];
    const others = new Set(finding.resources.filter((address) => !subject.covers(address)));
    if (others.size === 0) return finding.evidence;
    const foreign = [
      ...plans.flatMap(({ changes }) => changes.flatMap(({ address, place }) => (others.has(address) ? [place] : []))),
      ...exchanges.filter(({ resource }) => resource && others.has(resource.address)).flatMap(placesOf),
    ];
    return finding.evidence.filter((evidence) => !foreign.some((place) => overlaps(place, evidence)));
  });
}

function exchangesOf({ exchanges }: Picture, subject: Subject, cited: Set<string>, strays: boolean): Exchange[] {
  const own = new Set(
    exchanges.filter(
      (exchange) =>
        subject.covers(exchange.resource?.address) ||
        subject.coversProvider(exchange.provider) ||
        placesOf(exchange).some((place) => cited.has(startOf(place))),
    ),
  );
  const series = new Set(distinct([...own].map((exchange) => exchange.series?.first)));
  return exchanges.filter(
    (exchange) => own.has(exchange) || series.has(exchange.series?.first ?? -1) || (strays && !exchange.resource),
  );
}

function placesOf({ request, response }: Exchange): Place[] {
  return response ? [request.place, response.place] : [request.place];
}
