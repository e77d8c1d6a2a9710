import { groupBy } from "../base/group";
import type { Report } from "../engine/report";
import type { Overview } from "../model/run/overview";
import { RULES } from "../rules/all";
import { uncheckedRules } from "../rules/unchecked";

export interface Summary {
  overview: Overview;
  findings: number;
  rules: number;
  /** The rules whose silence proves nothing, by the reason for that. */
  unchecked: { reason: string; rules: { rule: string; summary: string }[] }[];
  errors: number;
}

export function summaryOf({ overview, findings, diagnostics }: Report): Summary {
  const unchecked = groupBy(uncheckedRules(overview, findings), ({ reason }) => reason);
  return {
    overview,
    findings: findings.length,
    rules: RULES.length,
    unchecked: Array.from(unchecked, ([reason, rules]) => ({ reason, rules })),
    errors: diagnostics.filter(({ severity }) => severity === "error").length,
  };
}
