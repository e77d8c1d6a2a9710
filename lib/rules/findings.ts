import { groupBy } from "../base/group";
import { distinct } from "../model/run/lists";
import { counted, formatCount } from "../text/format";
import type { Confidence, Evidence, Finding, Observation, Rule, Severity } from "./rule";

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

export function toFinding(rule: Rule, observation: Observation): Finding {
  const { key, message, evidence, resource, attribute } = observation;
  return {
    rule: rule.id,
    severity: observation.severity ?? rule.severity,
    confidence: observation.confidence ?? "likely",
    fault: observation.fault ?? rule.fault,
    message,
    statement: message,
    cause: observation.cause ?? rule.cause,
    workaround: observation.workaround ?? rule.workaround,
    resources: distinct([resource, ...(observation.others ?? [])]),
    attributes: distinct([attribute, ...(observation.attributes ?? [])]),
    evidence,
    count: 1,
    key,
    story: 0,
  };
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
      const identity = `${item.input} ${item.lines} ${item.field ?? ""}`;
      if (!kept.has(identity)) kept.set(identity, item);
    }
  }
  return [...kept.values()];
}
