import { groupBy } from "../../base/group";
import type { Report } from "../../engine/report";
import type { Overview } from "../../model/run/overview";
import { RULES } from "../../rules/all";
import { uncheckedRules } from "../../rules/unchecked";

export interface Summary {
  overview: Overview;
  findings: number;
  rules: number;
  /** The rules whose silence proves nothing, by the reason for that. */
  unchecked: { reason: string; rules: { rule: string; summary: string }[] }[];
  /** Those that made a run fail. Errors that follow a cancellation, or that a test provokes, do not count. */
  errors: number;
  tests: number;
  /** Values that Terraform says were saved otherwise than planned. */
  rewritten: number;
}

export function summaryOf({ overview, findings, diagnostics, runs, loggedChanges }: Report): Summary {
  const unchecked = groupBy(uncheckedRules(overview, findings), ({ reason }) => reason);
  return {
    overview,
    findings: findings.length,
    rules: RULES.length,
    unchecked: Array.from(unchecked, ([reason, rules]) => ({ reason, rules })),
    errors: diagnostics.filter(({ severity, run }) => severity === "error" && runs[run].failure).length,
    rewritten: loggedChanges.flatMap(({ drift, newValues }) => (drift ? [] : newValues)).filter(({ values }) => values)
      .length,
    tests: runs.reduce((sum, run) => sum + run.tests.length, 0),
  };
}
