import { readCtyValue } from "../../../parse/plan/cty";
import type { Value } from "../../../parse/plan/value";

/** One attribute about which Terraform says that the provider did not keep to its plan. */
export interface PlanViolation {
  /** Such as `rule[0].port`; "" if the text names none. */
  attribute: string;
  /** Terraform's words. */
  problem: string;
  /** Where both are given. */
  values: { planned: Value; actual: Value } | undefined;
}

const PROBLEM =
  /(?:\s|\svalue for (?:module\.[^.\s]+\.)*(?:data\.)?\w+\.[^.\s]+)\.([a-z_]\S*?): (.{1,3000}?)(?:\.? This is a bug|\.?$|\. (?=\.[a-z_]))/;
const WAS_BUT_NOW = /^was (.+), but now (.+)$/;
const AGAINST_CONFIG = /^planned value (.+) does not match config value (.+?)(?: nor prior value .*)?$/;

/** Reads the text of an "inconsistent result" or "invalid plan" error, in one line. */
export function violationIn(text: string): PlanViolation {
  const [, attribute, problem] = PROBLEM.exec(text) ?? [];
  if (!problem) {
    const told = /(?:new value|invalid plan|invalid object)[^:]{0,300}: (.+?)\.?(?: This is a bug|$)/.exec(text)?.[1];
    const unknown = /unknown value for \S+\.(\w+)\./.exec(text)?.[1];
    if (unknown) return { attribute: unknown, problem: "is still unknown after the apply", values: undefined };
    return { attribute: "", problem: told ?? text.replace(/^[^:]*: /, ""), values: undefined };
  }
  const pair = WAS_BUT_NOW.exec(problem)?.slice(1) ?? AGAINST_CONFIG.exec(problem)?.slice(1).reverse();
  const [planned, actual] = pair?.map((side) => readCtyValue(side)?.value) ?? [];
  return { attribute, problem, values: planned && actual && { planned, actual } };
}
