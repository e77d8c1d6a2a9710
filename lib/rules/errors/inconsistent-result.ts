import { likeness } from "../../parse/plan/likeness";
import { isCollection, showValue, type Value } from "../../parse/plan/value";
import { leavesOf, plainKey } from "../../parse/values/tree-search";
import type { Citation, Observation, Rule } from "../rule";
import { type Failure, failuresOf } from "../shared/errors/failures";
import { BROKEN_PLAN } from "../shared/errors/phrases";
import { type PlanViolation, violationIn } from "../shared/errors/plan-violations";
import { answered, aside } from "../shared/evidence";
import { quote, sentences } from "../shared/messages";
import { succeeded } from "../shared/traffic/calls";

const CALLS_TRIED = 10;

export const inconsistentResult: Rule = {
  id: "inconsistent-result",
  summary: "Terraform reports that the provider broke its plan.",
  fires:
    'An error says "inconsistent result after apply", "inconsistent final plan", "invalid plan" or "invalid result object". It compares each `was X, but now Y` as the plan rules would, and links the response that held Y.',
  silent: 'Warnings that say "tolerating it" or "during refresh", which healthy runs have too.',
  severity: "error",
  fault: "provider",
  cause: "The provider returned something other than it had planned. The log does not show why.",
  workaround: "Run it again, and `untaint` the object if it is sound.",
  *check({ runs }) {
    for (const failure of runs.flatMap(failuresOf)) {
      if (BROKEN_PLAN.test(failure.diagnostic.summary)) yield observe(failure);
    }
  },
};

function observe(failure: Failure): Observation {
  const { address, diagnostic } = failure;
  const violation = violationIn(failure.text);
  const { attribute, problem, values } = violation;
  const name = attribute.replace(/\[[^\]]*\]/g, "");
  const like = values && likeness(values.planned, values.actual, name);
  const source = values && responseWith(failure, name, values.actual);
  const isAbsent = problem.includes("now absent") && attribute === "";
  return {
    failure: { ...failure, reason: `${diagnostic.summary} ${name} ${like?.how ?? problem}` },
    message: sentences(
      `Terraform rejected what the provider ${/plan/.test(diagnostic.summary) ? "planned" : "returned"}${address ? ` for ${address}` : ""}${problem === diagnostic.summary ? ". Only the printed error says why, and the log lacks that" : `: ${describe(violation)}`}.`,
      like && `They differ only in ${like.how}.`,
      source && "The second value is the API's.",
    ),
    evidence: [source && aside(source)],
    attributes: [name],
    ...(values && { workaround: "Write the second value in the configuration, and `untaint` the object." }),
    ...(source && { cause: "The provider saves the API's value in place of the planned one." }),
    ...(isAbsent && {
      cause: "The provider cleared the id after the write, as it does when it cannot find the object.",
      workaround: "Check whether the object exists, and import it if it does.",
    }),
  };
}

function describe({ attribute, problem, values }: PlanViolation): string {
  if (values) return `${attribute} should have been ${showValue(values.planned)}, but is ${showValue(values.actual)}`;
  return attribute ? `of ${attribute} it says ${quote(problem)}` : quote(problem);
}

function responseWith({ calls, ownsCalls }: Failure, attribute: string, actual: Value): Citation | undefined {
  if (isCollection(actual)) return undefined;
  const key = plainKey(attribute.slice(attribute.lastIndexOf(".") + 1));
  const isDistinctive = ownsCalls && actual.text.length >= 6;
  for (const call of calls.slice(-CALLS_TRIED).filter(succeeded).reverse()) {
    const tree = call.response?.body.tree;
    const holders = tree ? leavesOf(tree).filter(({ node }) => node.kind !== "null" && node.text === actual.text) : [];
    const holder = holders.find(({ name }) => plainKey(name) === key) ?? (isDistinctive ? holders[0] : undefined);
    if (holder && actual.kind !== "null") return answered(call, "the response that held the new value", holder.path);
  }
  return undefined;
}
