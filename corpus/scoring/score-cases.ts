import type { Case } from "../cases";
import { Figures } from "./figures";
import { scoreFindings } from "./findings";
import { scoreRedaction } from "./redaction";
import { scoreStructure } from "./structure";
import { Trial } from "./trial";

export const PARTS = ["redaction", "structure", "findings"] as const;
export type Part = (typeof PARTS)[number];

export async function scoreCases(cases: readonly Case[], parts: readonly Part[] = PARTS): Promise<Figures> {
  const figures = new Figures();
  for (const testCase of cases) await scoreCase(new Trial(testCase, figures.counterFor(testCase.name)), parts);
  return figures;
}

async function scoreCase(trial: Trial, parts: readonly Part[]): Promise<void> {
  if (parts.includes("redaction")) await scoreRedaction(trial);
  if (!parts.includes("structure") && !parts.includes("findings")) return;
  const report = await trial.analyze(trial.files, { unredacted: true });
  if (parts.includes("structure")) scoreStructure(trial, report);
  if (parts.includes("findings")) await scoreFindings(trial, report);
}
