import type { Overview } from "../model/run/overview";
import { RULES } from "./all";
import type { Finding, Rule } from "./rule";
import { listed } from "./shared/plan/wording";

/** Stands as the rule of the finding that tells of a rule which threw. Its key is that rule's id. */
export const NOT_CHECKED = "not-checked";

export interface UncheckedRule {
  rule: string;
  summary: string;
  /** What it needs and the inputs lack. Empty if the rule itself failed. */
  lacks: Rule["needs"];
  /** The same in words, such as "no plan and no logged traffic". */
  reason: string;
}

const LACKING = { plan: "no plan", traffic: "no logged traffic", config: "no configuration" } as const;

/** The rules whose silence proves nothing. */
export function uncheckedRules({ has }: Overview, findings: readonly Finding[] = []): UncheckedRule[] {
  return RULES.flatMap(({ id, summary, needs }): UncheckedRule[] => {
    if (findings.some(({ rule, key }) => rule === NOT_CHECKED && key === id)) {
      return [{ rule: id, summary, lacks: [], reason: "the rule failed on this log" }];
    }
    const lacks = needs.filter((need) => !has[need]);
    if (lacks.length === 0 || findings.some(({ rule }) => rule === id)) return [];
    return [{ rule: id, summary, lacks, reason: listed(lacks.map((need) => LACKING[need])) }];
  });
}

/** An error's message may quote the log, so only its name is shown. */
export function failureOf({ id }: Rule, error: unknown): Finding {
  const message = `The rule ${id} was not checked: it failed on this log with ${error instanceof Error ? error.name : "an error"}.`;
  return {
    rule: NOT_CHECKED,
    severity: "info",
    confidence: "certain",
    fault: "environment",
    message,
    statement: message,
    cause: "A bug in tfsift. The other rules ran as usual.",
    workaround: "Please report it, with the redacted log if you can.",
    resources: [],
    attributes: [],
    evidence: [],
    count: 1,
    key: id,
    story: 0,
  };
}
