import { groupBy } from "../../base/group";
import type { Exchange } from "../../parse/http/exchange";
import type { KeyPath } from "../../parse/values/tree";
import { isScalar, nodesOf, plainKey } from "../../parse/values/tree-search";
import { counted } from "../../text/format";
import type { Observation, Rule } from "../rule";
import { type Failure, failedWork, providerFailures } from "../shared/errors/failures";
import { WAITED_IN_VAIN } from "../shared/errors/phrases";
import { answered, aside } from "../shared/evidence";
import { callName, durationPhrase, quote, sentences } from "../shared/messages";
import { succeeded, timeSpanned } from "../shared/traffic/calls";

const DEADLINE =
  /deadline (?:has been )?exceeded|timed? ?out|(?:not|never) (?:yet |become |became )?(?:ready|available|active)|max(?:imum)? (?:attempts|retries)|gave up/i;
/** The provider's start, and a client's wait for an answer or a connection, are no polling. */
const OTHER_WAIT = /waiting for (?:plugin|connection)|awaiting headers|i\/o timeout/;
const STATE_KEY = /^(?:done|phase|(?:provisioning|lifecycle|power|operating)?(?:state|status)|\w+(?:status|state))$/;
const FAILED = /fail|error|cancel|abort|rollback|crash/i;
const POLLS_IN_A_WAIT = 3;
const STATES_SHOWN = 6;

interface Stretch {
  state: string;
  field: KeyPath | undefined;
  polls: Exchange[];
}

export const waitTimeout: Rule = {
  id: "wait-timeout",
  summary: "Polling ended in a timeout or in a state that the provider does not know.",
  fires:
    'An error says "timeout while waiting for state" or "unexpected state", or a deadline passes after repeated reads. It shows the states seen and how long each lasted, and says if the object had already failed.',
  silent:
    'Polling that reaches its target, however long it takes, and "Waiting for state to become" or "Still creating" lines alone.',
  severity: "error",
  fault: "unknown",
  cause: "Unknown. The API may be slow or stuck, or the time limit is too short.",
  workaround: "Raise the resource's `timeouts`, and look at the object in the API's console.",
  *check(picture) {
    for (const failure of providerFailures(picture)) {
      const says = WAITED_IN_VAIN.test(failure.text);
      if ((!says && !DEADLINE.test(failure.text)) || OTHER_WAIT.test(failure.text)) continue;
      const polls = pollsOf(failure);
      if (says || polls.filter(succeeded).length >= POLLS_IN_A_WAIT) yield observe(failure, polls);
    }
  },
};

/** The read that was repeated most. */
function pollsOf({ calls }: Failure): Exchange[] {
  const repeats = groupBy(calls, (call) => (call.intent === "read" ? `${call.url} ${call.operation}` : undefined));
  return [...repeats.values()].reduce((most, reads) => (reads.length > Math.max(most.length, 1) ? reads : most), []);
}

function observe(failure: Failure, polls: Exchange[]): Observation {
  const stretches = stretchesOf(polls).slice(-STATES_SHOWN);
  const quoted = /(?:last|unexpected) state:? '([^']{1,80})'/.exec(failure.text)?.[1];
  const last = stretches.at(-1)?.state ?? quoted ?? "";
  const isUnexpected = /unexpected state/i.test(failure.text);
  const hadFailed = FAILED.test(last);
  const history = stretches.map(
    ({ state, polls }) => `${state}${polls.length > 1 ? durationPhrase("for", timeSpanned(polls)) : ""}`,
  );
  return {
    failure,
    message: sentences(
      `${failedWork(failure)} ${isUnexpected ? "met a state that the provider did not expect" : "timed out while waiting"}: ${quote(failure.text)}.`,
      polls.length > 0 && `${counted(polls.length, "poll")} of ${callName(polls[0])} saw ${history.join(", then ")}.`,
      hadFailed && !isUnexpected && "The object had already failed, so waiting longer would not help.",
    ),
    evidence: stretches.map(({ state, field, polls }) =>
      aside(answered(polls[polls.length - 1], `the last poll with ${state}`, field)),
    ),
    ...(hadFailed && { workaround: "Look in the API's console for why the object failed." }),
    ...(hadFailed && isUnexpected && { fault: "api", cause: "The object failed on the API's side." }),
    ...(hadFailed !== isUnexpected && { fault: "provider", cause: "The waiter does not know this state." }),
  };
}

function stretchesOf(polls: Exchange[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const poll of polls) {
    const { state, field } = stateIn(poll);
    const current = stretches.at(-1);
    if (current?.state === state) current.polls.push(poll);
    else stretches.push({ state, field, polls: [poll] });
  }
  return stretches;
}

function stateIn(poll: Exchange): Omit<Stretch, "polls"> {
  const tree = succeeded(poll) ? poll.response?.body.tree : undefined;
  const found =
    tree &&
    nodesOf(tree).find(({ node, name }) => isScalar(node) && node.text !== "" && STATE_KEY.test(plainKey(name)));
  if (found) return { state: `${found.name}: ${found.node.text.slice(0, 60)}`, field: found.path };
  return { state: poll.status === null ? "no answer" : `HTTP ${poll.status}`, field: undefined };
}
