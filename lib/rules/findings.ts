import { groupBy } from "../base/group";
import { distinct } from "../base/lists";
import type { Exchange } from "../parse/http/exchange";
import { counted, formatCount } from "../text/format";
import type { Confidence } from "./confidence";
import { confidenceOf, inferred, type Link, OWNER_UNSTATED } from "./confidence";
import type { Advice, Citation, Evidence, Finding, Observation, Rule, Severity, Some } from "./rule";
import { type Failure, sameMessageKey } from "./shared/errors/failures";
import { aside, at, sent, theError } from "./shared/evidence";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];
const CONFIDENCES: readonly Confidence[] = ["certain", "likely", "possible"];

/** Enough to pin a finding to each of a few hundred resources, and still small enough to send and to print. */
const MAX_EVIDENCE = 400;

/** Negative if `a` is graver, or as grave and surer. */
export function compareWeight(a: Finding, b: Finding): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence)
  );
}

const NO_ADVICE: Advice = {
  fault: "unknown",
  cause: "Unknown: the evidence is too weak to tell.",
  workaround: "Check the evidence before you act on this.",
};

export function toFinding(rule: Rule, observation: Observation): Finding {
  const { key = "", message, failure, resource = failure?.address, others = [], attributes = [] } = observation;
  const citations = present([...(observation.evidence ?? []), ...(failure ? citationsOf(failure) : [])]);
  const { confidence, doubts } = confidenceOf(
    present([
      rule.infers !== undefined && inferred(rule.infers),
      ...(observation.links ?? []),
      ...citations.flatMap(({ links = [], call }) => [...links, call !== failure?.call && ownerLink(call, resource)]),
    ]),
  );
  const isGuess = confidence === "possible";
  const advice = isGuess ? NO_ADVICE : rule;
  return {
    rule: rule.id,
    // A guess raises no alarm in a run that has none of its own.
    severity: observation.severity ?? (isGuess && !failure ? "info" : rule.severity),
    confidence,
    doubts,
    fault: isGuess ? advice.fault : (observation.fault ?? rule.fault),
    message,
    statement: message,
    cause: isGuess ? advice.cause : (observation.cause ?? rule.cause),
    workaround: observation.workaround ?? advice.workaround,
    resources: distinct([resource, ...others]),
    attributes: distinct(present(attributes)),
    evidence: citations.map(aside),
    count: 1,
    key: failure ? `${key} ${failure.type} ${failure.status} ${sameMessageKey(failure)}` : key,
    story: 0,
  };
}

function present<Item>(items: Some<Item>): Item[] {
  return items.filter((item): item is Item => Boolean(item));
}

/** The request is left out where it is only a guess that this answer was its. */
function citationsOf({ diagnostic, call, tie }: Failure): Some<Citation> {
  return [
    theError(diagnostic),
    call && call.pairing !== "guess" && sent(call, "the request"),
    call?.response && { ...at(call.response.place, `its answer, ${call.status}`), links: [tie] },
  ];
}

/** What a call shows is so whoever made it, so a doubt about its owner makes no guess of the finding. */
function ownerLink(call: Exchange | undefined, resource: string | undefined): Link | false {
  const isClaimed = call && resource !== undefined && (call.resource?.address ?? resource) === resource;
  return Boolean(isClaimed) && call?.resource?.grade !== "stated" && inferred(OWNER_UNSTATED);
}

/** Makes one finding of those that share a rule and a key. */
export function combine(findings: Iterable<Finding>): Finding[] {
  return [...groupBy(findings, ({ rule, key }) => `${rule} ${key}`).values()].map(combineGroup);
}

function combineGroup(group: Finding[]): Finding {
  const lead = group.reduce((best, it) => (compareWeight(it, best) < 0 ? it : best));
  const ordered = [lead, ...group.filter((it) => it !== lead)];
  const resources = distinct(ordered.flatMap((it) => it.resources));
  const count = group.reduce((sum, it) => sum + it.count, 0);
  return {
    ...lead,
    message: `${lead.statement}${repetition(count, resources.length)}`,
    resources,
    attributes: distinct(ordered.flatMap((it) => it.attributes)),
    evidence: cappedEvidence(ordered),
    count,
  };
}

function repetition(count: number, resources: number): string {
  if (count === 1) return "";
  if (resources > 1)
    return ` The same goes for ${counted(resources - 1, "other resource")}, ${formatCount(resources)} in all.`;
  return ` This was seen ${formatCount(count)} times.`;
}

/** All that the first has, then the others' in turn, as long as there is room for the first lines of each. */
function cappedEvidence(findings: Finding[]): Evidence[] {
  const kept = new Map<string, Evidence>();
  const share = Math.max(1, Math.floor(MAX_EVIDENCE / findings.length));
  for (const [index, { evidence }] of findings.entries()) {
    for (const item of index === 0 ? evidence : evidence.slice(0, share)) {
      if (kept.size === MAX_EVIDENCE) return [...kept.values()];
      const place = `${item.input} ${item.lines}`;
      const identity =
        item.field && kept.get(place)?.field?.join() !== item.field.join() ? `${place} ${item.field}` : place;
      if (!kept.has(identity)) kept.set(kept.has(place) ? identity : place, item);
    }
  }
  return [...kept.values()];
}
