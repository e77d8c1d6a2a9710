import { distinct } from "../../model/run/lists";
import type { Run } from "../../model/run/picture";
import type { Observation, Rule } from "../rule";
import { apiWords } from "../shared/traffic/api-error-body";
import { answered, retriesOf, succeeded, timeSpanned, wasRefused } from "../shared/traffic/calls";
import { type Failure, failuresOf } from "../shared/traffic/failures";
import { CONCURRENT, IN_USE } from "../shared/traffic/phrases";
import { plannedValuesOf } from "../shared/traffic/planned-values";
import { callName, quote, sentences, spell } from "../shared/traffic/wording";

const PROTECTED = /(?:deletion|delete|termination)[ _]?protect|prevent_destroy/i;
const REFERRERS_SHOWN = 3;

export const deleteBlocked: Rule = {
  id: "delete-blocked",
  summary: "A delete is refused because the object is in use.",
  fires:
    'A delete fails with a dependency, "in use", "attached" or "not empty". It names the resources in the plan that refer to the object\'s id. Info if the delete went through in the end, and for a 409 that gives no such reason.',
  silent: "A 404 on a delete, and deletion protection.",
  severity: "error",
  fault: "configuration",
  cause: "Often just Terraform's order of operations. Otherwise Delete neither detaches the object nor waits.",
  workaround: "Set `create_before_destroy`, or detach the object in an earlier apply.",
  needs: [],
  explains: ["api-error", "retry-loop", "wait-timeout"],
  *check({ runs }) {
    for (const run of runs) {
      yield* failuresOf(run).filter(isBlocked).map(observe);
      yield* failuresOf(run).filter(isBareConflict).map(observeConflict);
      yield* delayed(run);
    }
  },
};

function isBlocked({ fromCore, action, call, status, said }: Failure): boolean {
  const deletes = action === "delete" || call?.intent === "delete";
  return deletes && !fromCore && status !== 404 && IN_USE.test(said) && !PROTECTED.test(said);
}

function isBareConflict({ action, status, said }: Failure): boolean {
  return action === "delete" && status === 409 && ![IN_USE, PROTECTED, CONCURRENT].some((words) => words.test(said));
}

function observeConflict({ address, type, evidence }: Failure): Observation {
  return {
    key: `${type} conflict`,
    message: `The delete of ${address ?? "an object"} failed with 409, which mostly means that something still uses it.`,
    evidence,
    resource: address,
    severity: "info",
    confidence: "possible",
  };
}

function observe(failure: Failure): Observation {
  const { run, address, step, call, text } = failure;
  const holders = (step?.id && plannedValuesOf(run).get(step.id)) || [];
  const referrers = holders.filter((it) => it.address !== address && it.side === "before").slice(0, REFERRERS_SHOWN);
  const named = distinct(referrers.map((it) => `${it.address} (${it.attribute})`));
  return {
    key: failure.type,
    message: sentences(
      `${address ?? "An object"} could not be deleted because it is still in use: ${quote(IN_USE.test(apiWords(call)) ? apiWords(call) : text)}.`,
      named.length > 0 && `In the plan, its id is held by ${named.join(" and ")}.`,
    ),
    evidence: [...failure.evidence, ...referrers.map(({ place }) => ({ ...place, label: "refers to its id" }))],
    resource: address,
  };
}

function* delayed(run: Run): Generator<Observation> {
  for (const attempts of retriesOf(run).values()) {
    const [first, last] = [attempts[0], attempts[attempts.length - 1]];
    if (first.intent !== "delete" || !wasRefused(first) || !succeeded(last) || !IN_USE.test(apiWords(first))) continue;
    yield {
      key: `delayed ${first.provider}`,
      message: `${callName(first)} was refused at first, ${quote(apiWords(first))}, and went through${spell("after", timeSpanned(attempts))}.`,
      evidence: [answered(first, "the refusal"), answered(last, "the delete that went through")],
      resource: first.resource?.address,
      severity: "info",
    };
  }
}
