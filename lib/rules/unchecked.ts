import type { Overview } from "../model/run/overview";
import { RULES } from "./all";
import type { Advice, Finding, Need } from "./rule";
import { listed } from "./shared/messages";

/** These stand as the rule of a finding about the analysis itself: a rule threw, or a cap left something out. */
export const RULE_FAILED = "not-checked";
const CUT_SHORT = "cut-short";

export interface UncheckedRule {
  rule: string;
  summary: string;
  /** What it needs and the inputs lack. Empty if the rule itself failed. */
  lacks: readonly Need[];
  /** The same in words, such as "no plan and no logged traffic". */
  reason: string;
}

const LACKING = { plan: "no plan", traffic: "no logged traffic", config: "no configuration" } as const;

/** The rules whose silence proves nothing. */
export function uncheckedRules({ has }: Overview, findings: readonly Finding[] = []): UncheckedRule[] {
  const given = { ...has, plan: has.planValues, config: has.config || has.privateConfig };
  const words = has.plan ? { ...LACKING, plan: "no attribute values in the plan" } : LACKING;
  return RULES.flatMap(({ id, summary, needs = [] }): UncheckedRule[] => {
    if (findings.some(({ rule, key }) => rule === RULE_FAILED && key === id)) {
      return [{ rule: id, summary, lacks: [], reason: "the rule failed on this log" }];
    }
    const lacks = needs.filter((need) => !given[need]);
    if (lacks.length === 0 || findings.some(({ rule }) => rule === id)) return [];
    return [{ rule: id, summary, lacks, reason: listed(lacks.map((need) => words[need])) }];
  });
}

/** An error's message may quote the log, so only its name is shown. */
export function ruleFailed(id: string, error: unknown): Finding {
  const name = error instanceof Error ? error.name : "error";
  return notice(RULE_FAILED, id, `The rule ${id} failed on this log with an unexpected ${name}.`, {
    cause: "A bug in tfsift. The other rules ran as usual.",
    workaround: "Please report it, with the redacted log if you can.",
  });
}

export function cutShort(what: string): Finding {
  return notice(CUT_SHORT, what, `The analysis was cut short: it looked only at ${what}.`, {
    cause: "A cap that keeps tfsift quick on huge logs. A finding may be missing.",
    workaround: "Analyse the log of a smaller run, made with -target.",
  });
}

function notice(rule: string, key: string, message: string, advice: Omit<Advice, "fault">): Finding {
  const judgement = { severity: "info", confidence: "certain", fault: "unknown", count: 1, story: 0 } as const;
  const lists = { doubts: [], resources: [], attributes: [], evidence: [] };
  return { rule, key, message, statement: message, ...judgement, ...lists, ...advice };
}
