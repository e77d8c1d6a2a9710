import type { Rule } from "./rule";

/** Every rule. Among findings that are equally grave and sure, those of an earlier rule come first. */
export const RULES: readonly Rule[] = [
  // The plan alone
  // The plan against the traffic
  // Traffic and the text of errors
  // Terraform's own diagnostics
];

export function ruleById(id: string): Rule | undefined {
  return RULES.find((rule) => rule.id === id);
}
