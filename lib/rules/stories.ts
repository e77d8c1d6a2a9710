import { groupBy } from "../base/group";
import { append } from "../base/lists";
import { compareWeight } from "./findings";
import type { Advice, Finding, Rule } from "./rule";

/** How many findings about one resource or line are compared. More than that only a flood of one kind has. */
const MAX_NEIGHBOURS = 24;

/** Sorts findings into stories and numbers those: the gravest story first, and in each the root cause first. */
export function groupIntoStories(findings: readonly Finding[], rules: readonly Rule[]): Finding[] {
  const position = new Map(rules.map((rule, index) => [rule.id, index]));
  const byWeight = (a: Finding, b: Finding): number =>
    compareWeight(a, b) || (position.get(a.rule) ?? rules.length) - (position.get(b.rule) ?? rules.length);
  const ranked = findings.toSorted(byWeight);
  const causes = findCauses(ranked, rules);
  const storyOf = connect(causes);
  const general = new Set(rules.filter((rule) => rule.general).map((rule) => rule.id));
  const adviceOf = (finding: Finding): Advice => {
    const explaining = general.has(finding.rule) ? causes.get(finding) : undefined;
    const { fault, cause, workaround } = explaining?.find((it) => it.confidence !== "possible") ?? finding;
    return { fault, cause, workaround };
  };
  return [...groupBy(ranked, storyOf).values()].flatMap((members, story) =>
    causesFirst(members, causes).map((finding) => ({ ...finding, ...adviceOf(finding), story })),
  );
}

/** For each finding, those that explain it: their rule says so, and they share a resource or lines with it. */
function findCauses(findings: Finding[], rules: readonly Rule[]): Map<Finding, Finding[]> {
  const explains = new Map(rules.map((rule) => [rule.id, rule.explains ?? []]));
  const bySubject = new Map<string, Finding[]>();
  for (const finding of findings) {
    const lines = finding.evidence.map(({ input, lines }) => `${input}:${lines[0]}`);
    for (const subject of new Set([...finding.resources, ...lines])) append(bySubject, subject, finding);
  }
  const causes = new Map<Finding, Finding[]>();
  for (const all of bySubject.values()) {
    const neighbours = all.slice(0, MAX_NEIGHBOURS);
    for (const cause of neighbours) {
      for (const symptom of neighbours) {
        const isSymptom = symptom !== cause && explains.get(cause.rule)?.includes(symptom.rule);
        if (isSymptom && !causes.get(symptom)?.includes(cause)) append(causes, symptom, cause);
      }
    }
  }
  return causes;
}

/** Gives a function that maps all findings which are linked, however indirectly, to one of them. */
function connect(causes: Map<Finding, Finding[]>): (finding: Finding) => Finding {
  const parents = new Map<Finding, Finding>();
  const rootOf = (finding: Finding): Finding => {
    let root = finding;
    for (let next = parents.get(root); next; next = parents.get(root)) root = next;
    if (root !== finding) parents.set(finding, root);
    return root;
  };
  for (const [symptom, list] of causes) {
    for (const cause of list) if (rootOf(symptom) !== rootOf(cause)) parents.set(rootOf(symptom), rootOf(cause));
  }
  return rootOf;
}

/** Keeps the order, except that each finding comes after its causes. A chain is no longer than the list of rules. */
function causesFirst(members: Finding[], causes: Map<Finding, Finding[]>): Finding[] {
  const ordered: Finding[] = [];
  const seen = new Set<Finding>();
  const visit = (finding: Finding): void => {
    if (seen.has(finding)) return;
    seen.add(finding);
    for (const cause of causes.get(finding) ?? []) visit(cause);
    ordered.push(finding);
  };
  const explaining = new Set(members.flatMap((it) => causes.get(it) ?? []));
  for (const finding of members) if (explaining.has(finding)) visit(finding);
  for (const finding of members) visit(finding);
  return ordered;
}
