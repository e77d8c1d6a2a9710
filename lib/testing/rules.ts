import { describe, expect, it } from "vitest";
import { runToEnd } from "../base/steps";
import { readPicture } from "../model/run/read";
import { ruleById } from "../rules/all";
import type { Confidence } from "../rules/confidence";
import { diagnose } from "../rules/diagnose";
import type { Fault, Finding, Rule, Severity } from "../rules/rule";
import type { RedactedSource } from "../source/source";
import { textSource } from "../source/text";
import { asUnredacted } from "../source/unredacted";
import { openTexts } from "./open";
import { pictureOf } from "./picture";

/** The text of one input, or of several. */
type Inputs = string | readonly string[];

export interface Reported {
  input: Inputs;
  /** Pieces of text, each of which must stand on the lines of the first finding's evidence. */
  evidence?: readonly string[];
  /** Pieces of its message: the values involved, rather than the wording. */
  mentions?: readonly string[];
  /** The rule's own, unless given. */
  severity?: Severity;
  confidence?: Confidence;
  fault?: Fault;
  resources?: readonly string[];
  /** How many findings there are: one, unless given. */
  findings?: number;
}

export interface RuleCases {
  /** Look-alikes, on which the rule says nothing at all. */
  quiet: Record<string, Inputs>;
  reports: Record<string, Reported>;
}

const TINY_BLOCK = 64;

/**
 * Tests a rule on log text, through the real readers. Each case also proves what holds for every rule: the same
 * findings after redaction, with CRLF, and read in tiny blocks.
 */
export function testRule(id: string, { quiet, reports }: RuleCases): void {
  const rule = ruleById(id);
  if (!rule) throw new Error(`There is no rule ${id}.`);
  describe(id, () => {
    it("has no case twice", () => {
      const inputs = [...Object.values(quiet), ...Object.values(reports).map(({ input }) => input)].map(String);
      expect(new Set(inputs).size).toBe(inputs.length);
    });
    for (const [name, input] of Object.entries(quiet)) {
      it(`is quiet on ${name}`, async () => {
        expect((await stableFindings(rule, [input].flat())).map(({ message }) => message)).toEqual([]);
      });
    }
    for (const [name, reported] of Object.entries(reports)) {
      it(`reports ${name}`, () => expectReport(rule, reported));
    }
  });
}

/** The rules that raise more than an info on this text, when all of them run. */
export function rulesRaised(text: string): string[] {
  const findings = runToEnd(diagnose(pictureOf(text)));
  return findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule);
}

async function expectReport(rule: Rule, reported: Reported): Promise<void> {
  const texts = [reported.input].flat();
  const findings = await stableFindings(rule, texts);
  expect(findings.map(({ message }) => message)).toHaveLength(reported.findings ?? 1);
  const [{ severity, message, resources, evidence, confidence, fault }] = findings;
  expect([confidence, fault]).toEqual([reported.confidence ?? confidence, reported.fault ?? fault]);
  expect(severity).toBe(reported.severity ?? rule.severity);
  if (reported.resources) expect(resources).toEqual(reported.resources);
  for (const piece of reported.mentions ?? []) expect(message).toContain(piece);
  expect(evidence).not.toHaveLength(0);
  const shown = evidence.flatMap(({ input, lines }) => texts[input].split("\n").slice(lines[0] - 1, lines[1]));
  for (const piece of reported.evidence ?? []) expect(shown.join("\n")).toContain(piece);
}

async function stableFindings(rule: Rule, texts: string[]): Promise<Finding[]> {
  const plain = (blockBytes?: number, inputs = texts): RedactedSource[] =>
    inputs.map((text) => asUnredacted(textSource(text, "case.log", blockBytes)));
  const findings = findingsIn(plain(), rule);
  const withCrlf = texts.map((text) => text.replace(/\r?\n/g, "\r\n"));
  expect(findingsIn(plain(TINY_BLOCK), rule), "in tiny blocks").toEqual(findings);
  expect(findingsIn(plain(undefined, withCrlf), rule), "with CRLF").toEqual(findings);
  const session = await openTexts(texts);
  try {
    expect(findingsIn(session.sources, rule).map(outline), "after redaction").toEqual(findings.map(outline));
  } finally {
    session.close();
  }
  return findings;
}

function findingsIn(sources: readonly RedactedSource[], rule: Rule): Finding[] {
  const picture = runToEnd(readPicture(sources));
  // Called bare as well, since `diagnose` would hide what it throws.
  Array.from(rule.check(picture));
  return runToEnd(diagnose(picture, { rules: [rule] }));
}

/** What redaction must leave as it is. */
function outline({ severity, count, resources, evidence }: Finding): unknown {
  return { severity, count, resources: resources.length, evidence: evidence.map(({ input, lines }) => [input, lines]) };
}
