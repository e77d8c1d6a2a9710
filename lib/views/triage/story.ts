import type { Confidence } from "../../rules/confidence";
import type { Evidence, Fault } from "../../rules/rule";
import { overlaps } from "../../share/places";
import type { Place } from "../../source/source";
import type { Catalog, MessageRef } from "../report/catalog";
import { type FindingItem, findingItem } from "../report/finding-list";
import { clip } from "../text/text";

const MOST_MEMBERS = 8;
const MOST_EVIDENCE = 40;
const TEXT_CHARS = 1500;

export interface EvidenceLink extends Evidence {
  /** If these lines are a request or a response. */
  message: MessageRef | undefined;
}

export interface FindingDetail extends FindingItem {
  confidence: Confidence;
  /** Why it is not certain. */
  doubts: string[];
  fault: Fault;
  cause: string;
  workaround: string;
  /** It is an error about attributes: what an apply would do or has done to the resource. */
  harms: boolean;
  evidence: EvidenceLink[];
  moreEvidence: number;
}

/** The findings that have one cause, the root cause first. */
export interface Story {
  findings: FindingDetail[];
  /** How many are left out. */
  more: number;
}

export function storyMembers({ report: { findings } }: Catalog, finding: number): number[] {
  return [...findings.keys()].filter((index) => findings[index].story === findings[finding].story);
}

/** Evidence at the `preferred` places, which are those of the resource on show, comes first. */
export function storyOf(catalog: Catalog, finding: number, preferred: readonly Place[]): Story {
  const members = storyMembers(catalog, finding);
  const first = members.slice(0, MOST_MEMBERS);
  const shown = first.includes(finding) ? first : [...first.slice(0, -1), finding];
  return {
    findings: shown.map((index) => findingDetail(catalog, index, preferred)),
    more: members.length - shown.length,
  };
}

function findingDetail(catalog: Catalog, index: number, preferred: readonly Place[]): FindingDetail {
  const { findings } = catalog.report;
  const { confidence, doubts, fault, cause, workaround, evidence, resources, severity, attributes } = findings[index];
  const isOwn = (item: Evidence): number => Number(resources.length > 1 && preferred.some((it) => overlaps(it, item)));
  return {
    ...findingItem(findings, index),
    confidence,
    doubts,
    fault,
    harms: severity === "error" && attributes.length > 0,
    cause: clip(cause, TEXT_CHARS),
    workaround: clip(workaround, TEXT_CHARS),
    evidence: evidence
      .toSorted((a, b) => isOwn(b) - isOwn(a))
      .slice(0, MOST_EVIDENCE)
      .map((item) => ({ ...item, label: clip(item.label, TEXT_CHARS), message: catalog.messagesAt(item).at(-1) })),
    moreEvidence: Math.max(evidence.length - MOST_EVIDENCE, 0),
  };
}
