import type { Confidence, Evidence, Fault } from "../rules/rule";
import type { Catalog, MessageRef } from "./catalog";
import { type FindingItem, findingItem } from "./finding-list";
import { clip } from "./text";

const MOST_MEMBERS = 8;
const MOST_EVIDENCE = 40;
const TEXT_CHARS = 1500;

export interface EvidenceLink extends Evidence {
  /** If these lines are a request or a response. */
  message: MessageRef | undefined;
}

export interface FindingDetail extends FindingItem {
  confidence: Confidence;
  fault: Fault;
  cause: string;
  workaround: string;
  evidence: EvidenceLink[];
  moreEvidence: number;
}

/** The findings that have one cause, the root cause first. */
export interface Story {
  findings: FindingDetail[];
  /** How many are left out before and after those. */
  more: number;
}

export function storyMembers({ report: { findings } }: Catalog, finding: number): number[] {
  return [...findings.keys()].filter((index) => findings[index].story === findings[finding].story);
}

export function storyOf(catalog: Catalog, finding: number): Story {
  const members = storyMembers(catalog, finding);
  const first = members.slice(0, MOST_MEMBERS);
  const shown = first.includes(finding) ? first : [...first.slice(0, -1), finding];
  return { findings: shown.map((index) => findingDetail(catalog, index)), more: members.length - shown.length };
}

function findingDetail(catalog: Catalog, index: number): FindingDetail {
  const { findings } = catalog.report;
  const { confidence, fault, cause, workaround, evidence } = findings[index];
  return {
    ...findingItem(findings, index),
    confidence,
    fault,
    cause: clip(cause, TEXT_CHARS),
    workaround: clip(workaround, TEXT_CHARS),
    evidence: evidence
      .slice(0, MOST_EVIDENCE)
      .map((item) => ({ ...item, label: clip(item.label, TEXT_CHARS), message: catalog.messagesAt(item).at(-1) })),
    moreEvidence: Math.max(evidence.length - MOST_EVIDENCE, 0),
  };
}
