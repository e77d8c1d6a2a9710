import type { Finding, Severity } from "../../rules/rule";
import type { Source } from "../../source/source";
import { clip } from "../clip";
import { describeEvidence, describeJudgement, firstOf, newResources, rootOf } from "../describe";
import { blocks, bullets, code, prose } from "./syntax";

const SEVERITIES: Record<Severity, string> = { error: "Error", warning: "Warning", info: "Note" };
const SENTENCE_CHARS = 1200;
const ITEMS_LISTED = 6;
const PLACES_LISTED = 3;

/** One of a list of findings, to stand under those before it. */
export function findingMarkdown(findings: readonly Finding[], index: number, sources: readonly Source[]): string {
  const finding = findings[index];
  const { severity, rule, message, cause, workaround, evidence } = finding;
  const facts = [
    ["Resources", firstOf(newResources(findings, index), ITEMS_LISTED).join(", ")],
    ["Judgement", describeJudgement(finding)],
    ["Likely cause", cause],
    ["Workaround", workaround],
    ["Evidence", firstOf(describeEvidence(evidence, sources, PLACES_LISTED), ITEMS_LISTED).join("; ")],
  ];
  const kinship = rootOf(findings, index) === undefined ? "" : " (same cause as above)";
  return blocks(
    `**${SEVERITIES[severity]}** ${code(rule)}${kinship}: ${sentence(message)}`,
    bullets(facts.filter(([, text]) => text !== "").map(([label, text]) => `${label}: ${sentence(text)}`)),
  );
}

export function sentence(text: string): string {
  return prose(clip(text, SENTENCE_CHARS));
}
