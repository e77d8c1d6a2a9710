import { likeness } from "../../parse/plan/likeness";
import { isCollection, showValue, type Value } from "../../parse/plan/value";
import type { Evidence, Observation, Rule } from "../rule";
import { type BrokenPromise, brokenPromiseIn } from "../shared/traffic/broken-promises";
import { answered, succeeded } from "../shared/traffic/calls";
import { type Failure, failuresOf } from "../shared/traffic/failures";
import { BROKEN_PLAN } from "../shared/traffic/phrases";
import { leavesOf, plainKey } from "../shared/traffic/trees";
import { gist, quote, sentences } from "../shared/traffic/wording";

const CALLS_TRIED = 10;

export const inconsistentResult: Rule = {
  id: "inconsistent-result",
  summary: "Terraform reports that the provider broke its plan.",
  fires:
    'An error says "inconsistent result after apply", "inconsistent final plan", "invalid plan" or "invalid result object". It compares each `was X, but now Y` as the plan rules would, and links the response that held Y.',
  silent: 'Warnings that say "tolerating it" or "during refresh", which healthy runs have too.',
  severity: "error",
  fault: "provider",
  cause: "The API's normalised value or default is saved in place of the planned one.",
  workaround: 'Write the "now" value in the configuration, and `untaint` the object.',
  needs: [],
  *check({ runs }) {
    for (const failure of runs.flatMap(failuresOf)) {
      if (BROKEN_PLAN.test(failure.diagnostic.summary)) yield observe(failure);
    }
  },
};

function observe(failure: Failure): Observation {
  const { address, diagnostic, type } = failure;
  const promise = brokenPromiseIn(failure.text);
  const { attribute, problem, values } = promise;
  const name = attribute.replace(/\[[^\]]*\]/g, "");
  const like = values && likeness(values.planned, values.actual, name);
  const source = values && responseWith(failure, name, values.actual);
  const isAbsent = problem.includes("now absent") && attribute === "";
  return {
    key: `${type} ${gist(diagnostic.summary)} ${name}`,
    message: sentences(
      `Terraform rejected what the provider ${/plan/.test(diagnostic.summary) ? "planned" : "returned"}${address ? ` for ${address}` : ""}: ${describe(promise)}.`,
      like && `They differ only in ${like.how}.`,
      source && "The second value is the API's.",
    ),
    evidence: [...failure.evidence, ...(source ? [source] : [])],
    resource: address,
    attribute: name || undefined,
    confidence: "certain",
    ...(isAbsent && {
      cause: "The Read that follows the write found nothing, and cleared the id.",
      workaround: "Check whether the object exists, and import it if it does.",
    }),
  };
}

function describe({ attribute, problem, values }: BrokenPromise): string {
  if (values) return `${attribute} should have been ${showValue(values.planned)}, but is ${showValue(values.actual)}`;
  return attribute ? `of ${attribute} it says ${quote(problem)}` : quote(problem);
}

function responseWith({ calls, ownsCalls }: Failure, attribute: string, actual: Value): Evidence | undefined {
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
