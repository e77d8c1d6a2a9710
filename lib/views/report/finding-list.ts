import { ruleById } from "../../rules/all";
import type { Fault, Finding, Severity } from "../../rules/rule";
import { clip } from "../text/text";

const MESSAGE_CHARS = 1500;
const GRAVEST_FIRST: readonly Severity[] = ["error", "warning", "info"];

export interface FindingItem extends Pick<Finding, "rule" | "severity" | "story" | "message"> {
  /** Into the report's findings. */
  index: number;
  /** The kind of bug, in one line. */
  title: string;
  /** The first of its resources, and how many it has. */
  resource: string | undefined;
  resources: number;
  /** The first that it is about, which tells it from others of its kind. */
  attribute: string | undefined;
}

/** An empty text lets everything through. */
export interface FindingFilter {
  text: string;
  severity: Severity | "";
  fault: Fault | "";
}

export interface FindingList {
  /** `follows`: it has the same cause as the item above. `sameSubject`: and the same resources. */
  items: (FindingItem & { follows: boolean; sameSubject: boolean })[];
  /** How many pass the filter, of how many. */
  count: number;
  total: number;
}

export function titleOf({ rule }: Pick<Finding, "rule">): string {
  return ruleById(rule)?.summary ?? "A rule could not be checked.";
}

export function findingItem(findings: readonly Finding[], index: number): FindingItem {
  const { rule, severity, story, message, resources, attributes } = findings[index];
  return {
    index,
    rule,
    severity,
    story,
    title: titleOf(findings[index]),
    message: clip(message, MESSAGE_CHARS),
    resource: resources[0] && clip(resources[0], MESSAGE_CHARS),
    resources: resources.length,
    attribute: attributes[0] && clip(attributes[0], MESSAGE_CHARS),
  };
}

/** `among` are the indices of those to list. */
export function listFindings(
  findings: readonly Finding[],
  filter: FindingFilter,
  limit: number,
  among: readonly number[] = [...findings.keys()],
): FindingList {
  const text = filter.text.toLowerCase();
  const passes = ({ severity, fault, rule, message, resources }: Finding): boolean =>
    (filter.severity === "" || severity === filter.severity) &&
    (filter.fault === "" || fault === filter.fault) &&
    [rule, titleOf({ rule }), message, ...resources].some((it) => it.toLowerCase().includes(text));
  const indices = among.filter((index) => passes(findings[index]));
  const items = indices.slice(0, limit).map((index, position) => {
    const item = findingItem(findings, index);
    const above: Finding | undefined = findings[indices[position - 1]];
    const follows = above?.story === item.story;
    return { ...item, follows, sameSubject: follows && `${above?.resources}` === `${findings[index].resources}` };
  });
  return { items, count: indices.length, total: among.length };
}

export function gravest(findings: readonly Pick<Finding, "severity">[]): Severity | undefined {
  return GRAVEST_FIRST.find((severity) => findings.some((finding) => finding.severity === severity));
}
