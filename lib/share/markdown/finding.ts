import type { Finding, Severity } from "../../rules/rule";
import type { Source } from "../../source/source";
import { clip } from "../clip";
import { describeJudgement, describePlace, firstOf } from "../describe";
import { blocks, bullets, code, prose } from "./syntax";

const SEVERITIES: Record<Severity, string> = { error: "Error", warning: "Warning", info: "Note" };
const SENTENCE_CHARS = 1200;
const ITEMS_LISTED = 6;

export function findingMarkdown(finding: Finding, sources: readonly Source[]): string {
  const { severity, rule, message, resources, cause, workaround } = finding;
  const evidence = finding.evidence.map((it) => `${it.label} (${describePlace(it, sources)})`);
  const facts = [
    ["Resources", firstOf(resources, ITEMS_LISTED).join(", ")],
    ["Judgement", describeJudgement(finding)],
    ["Likely cause", cause],
    ["Workaround", workaround],
    ["Evidence", firstOf(evidence, ITEMS_LISTED).join("; ")],
  ];
  return blocks(
    `**${SEVERITIES[severity]}** ${code(rule)}: ${sentence(message)}`,
    bullets(facts.filter(([, text]) => text !== "").map(([label, text]) => `${label}: ${sentence(text)}`)),
  );
}

export function sentence(text: string): string {
  return prose(clip(text, SENTENCE_CHARS));
}
