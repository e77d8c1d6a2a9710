import type { Exchange } from "../../parse/http/exchange";
import type { Evidence, Observation, Rule } from "../rule";
import { apiWords } from "../shared/traffic/api-error-body";
import { answered, attemptsOf } from "../shared/traffic/calls";
import { type Failure, providerFailures, undertaking } from "../shared/traffic/failures";
import { ALREADY_EXISTS, CONCURRENT } from "../shared/traffic/phrases";
import { quotedStatus } from "../shared/traffic/quoted-status";
import { quote, sentences } from "../shared/traffic/wording";

/** The request repeats something within itself. */
const REPEATS_ITSELF = /duplicate (?:\w+ ){0,2}(?:in (?:the )?(?:request|list|input)|not allowed)|contains? duplicate/i;
const REMARKS_TRIED = 200;

export const alreadyExists: Rule = {
  id: "already-exists",
  summary: "A create collides with an existing object.",
  fires:
    'A create fails with "already exists", "already taken", "duplicate" or "needs to be imported", at any status. If the same request timed out or got a 5xx earlier, it says that the provider collided with its own first attempt. Info for a 409 that gives no such reason.',
  silent: "The provider adopts the object and carries on, or the conflict comes of concurrent writes.",
  severity: "error",
  fault: "configuration",
  cause: "Often no bug: the object was never imported. Otherwise an earlier run made it and did not save its id.",
  workaround: "Import the object, or give this one another name.",
  needs: [],
  explains: ["api-error"],
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      if (collides(failure)) yield observe(failure);
      else if (isBareConflict(failure)) yield observeConflict(failure);
    }
  },
};

function collides({ action, call, said, diagnostic, address, status }: Failure): boolean {
  const creates =
    action === "create" || call?.intent === "create" || (action === undefined && (address ?? status) !== undefined);
  if (!creates || /^(?:Validate|Plan)/.test(diagnostic.rpc ?? "")) return false;
  return ALREADY_EXISTS.test(said) && !CONCURRENT.test(said) && !REPEATS_ITSELF.test(said);
}

function isBareConflict({ action, status, said }: Failure): boolean {
  return action === "create" && status === 409 && !CONCURRENT.test(said) && !REPEATS_ITSELF.test(said);
}

function observeConflict(failure: Failure): Observation {
  return {
    key: `${failure.type} conflict`,
    message: `${undertaking(failure)} failed with 409, which on a create mostly means that the object exists already.`,
    evidence: failure.evidence,
    resource: failure.address,
    severity: "info",
    confidence: "possible",
  };
}

function observe(failure: Failure): Observation {
  const first = firstAttempt(failure);
  return {
    key: `${failure.type} ${first !== undefined}`,
    message: sentences(
      `${undertaking(failure)} failed because the object already exists: ${quote(ALREADY_EXISTS.test(apiWords(failure.call)) ? apiWords(failure.call) : failure.text)}.`,
      first &&
        `The same request ${first.outcome} before and was sent again, so the provider probably collided with its own first attempt, which is now in no state.`,
    ),
    evidence: [...failure.evidence, ...(first ? [first.evidence] : [])],
    resource: failure.address,
    ...(first && {
      fault: "provider",
      cause: "A POST is retried blindly, with no idempotency key and no look whether the first went through.",
      workaround: "Import the object that the first attempt made.",
    }),
  };
}

function firstAttempt({ run, call, text }: Failure): { outcome: string; evidence: Evidence } | undefined {
  const isInDoubt = ({ status }: Exchange): boolean => status === null || status === 408 || status >= 500;
  const attempt = call && attemptsOf(run, call).find(isInDoubt);
  if (attempt)
    return { outcome: `got ${attempt.status ?? "no answer"}`, evidence: answered(attempt, "the first attempt") };
  const remark = run.remarks.slice(-REMARKS_TRIED).find((it) => {
    const path = /\b(?:POST|Post) "?https?:\/\/[^/\s]+([^\s"]+)/.exec(it.text)?.[1];
    return path !== undefined && (call?.path === path || text.includes(path)) && (quotedStatus(it.text) ?? 500) >= 500;
  });
  return remark && { outcome: "failed", evidence: { ...remark.place, label: "the first attempt" } };
}
