import { capped } from "../../base/caps";
import { groupBy } from "../../base/group";
import { oncePer } from "../../base/once";
import type { Remark, Run } from "../../model/run/picture";
import { callsOf } from "../../model/trails/change-calls";
import { type ChangeHistory, historiesOf } from "../../model/trails/histories";
import { apiWords } from "../../parse/http/api-error";
import type { Exchange } from "../../parse/http/exchange";
import { addressParts } from "../../parse/plan/address";
import { guessed } from "../confidence";
import type { Citation, Observation, Rule } from "../rule";
import { latest } from "../shared/errors/failures";
import { NOT_FOUND } from "../shared/errors/phrases";
import { quotedStatus } from "../shared/errors/quoted-status";
import { about, at, exchanged, wholeChange } from "../shared/evidence";
import { callName } from "../shared/messages";
import { loggedLossesOf } from "../shared/plan/rebuilt-changes";
import { cureOf, endLine, succeeded, trafficOf } from "../shared/traffic/calls";

/** How the refresh of an object ended that the plan then creates. */
interface LastRead {
  history: ChangeHistory;
  /** Null if it got no answer. */
  status: number | null;
  call: Exchange | undefined;
  evidence: Citation[];
}

const MIN_ALL_MISSING = 3;
const MAX_REMARKS = 200;
const NO_ANSWER = /timeout|timed out|connection re|no such host|deadline exceeded|\bEOF\b/i;

const factsOf = oncePer((run: Run) => ({
  failed: new Set(run.diagnostics.filter(({ severity }) => severity === "error").map(({ address }) => address)),
  vanished: new Set([
    ...run.remarks
      .filter(({ kind, text }) => kind === "drift" && text.includes("now absent"))
      .map(({ address }) => address),
    ...run.plans.flatMap(({ drift }) =>
      drift.filter(({ action }) => action === "delete").map(({ address }) => address),
    ),
  ]),
  lostReads: run.remarks.filter(({ kind, text }) => kind === "failed-attempt" && !/retry|attempt/i.test(text)),
  removals: run.remarks.filter(({ kind }) => kind === "removed"),
  logsAnswers: run.exchanges.some(({ response }) => response),
  refreshes: groupBy(run.steps, ({ kind, address }) => (kind === "refresh" ? vendorOf(address) : undefined)),
}));

export const droppedFromState: Rule = {
  id: "dropped-from-state",
  summary: "A failed read is taken for a deletion.",
  fires:
    "A refresh gets 401, 429, 5xx or no answer, no error is raised, and the plan creates that address, or Terraform logs that the object is now absent. A warning for 403, which some APIs use for what is gone, and when all of a provider's three or more refreshes get 404.",
  silent:
    "A 404 or 410 for one or two objects, or among others that read well; a retry that succeeded; an address that was never refreshed.",
  severity: "error",
  fault: "provider",
  infers: "the object is taken to exist still",
  cause: "Read clears the id on any error, not only on a 404.",
  workaround: "Do not apply. Mend the credentials or the connection, and plan again.",
  needs: ["traffic"],
  explains: ["already-exists"],
  *check(picture) {
    const reads = [...historiesOf(picture), ...loggedLossesOf(picture)].flatMap((history) => lastRead(history) ?? []);
    for (const read of reads) if (isFailure(read)) yield observe(read);
    const missing = reads.filter(({ status }) => status === 404);
    for (const group of groupBy(
      missing,
      ({ history }) => `${history.run.index} ${vendorOf(history.change.address)}`,
    ).values()) {
      if (group.length >= MIN_ALL_MISSING && !anyReadWell(group)) yield observeAll(group);
    }
  },
};

function vendorOf(address: string): string {
  return addressParts(address).type.split("_")[0];
}

function lastRead(history: ChangeHistory): LastRead | undefined {
  const { change, run, refresh } = history;
  if (change.action !== "create" && !history.logged) return undefined;
  const { failed, vanished, logsAnswers } = factsOf(run);
  if (!(refresh || vanished.has(change.address)) || failed.has(change.address)) return undefined;
  const call = callsOf(history).refreshAttempts.at(-1) ?? readBeforeLoss(history);
  if (call && (call.response || logsAnswers || run.exchanges.length === 1)) {
    return { history, status: call.status, call, evidence: exchanged(call, "the refresh") };
  }
  const remark = removalOf(run, history);
  const status = remark && (quotedStatus(remark.text) ?? (NO_ANSWER.test(remark.text) ? null : undefined));
  return remark && status !== undefined
    ? { history, status, call: undefined, evidence: [at(remark.place, "the provider drops it")] }
    : undefined;
}

/** A log alone does not say when a refresh begins, but core remarks on the loss right after its last call. */
function readBeforeLoss({ logged, run, change }: ChangeHistory): Exchange | undefined {
  if (!logged) return undefined;
  const ended = latest(trafficOf(run), { places: [logged.place] }).filter(
    (it) => !it.resource && (it.resourceType ?? change.type) === change.type && endLine(it) < logged.place.lines[0],
  );
  const [last] = ended.sort((a, b) => endLine(b) - endLine(a));
  return last && !cureOf(run, last) && run.outcome !== "failed" ? last : undefined;
}

function removalOf(run: Run, { refresh }: ChangeHistory): Remark | undefined {
  const [removals, lostReads] = [factsOf(run).removals, factsOf(run).lostReads].map((it) =>
    capped(it, MAX_REMARKS, "notes of failed reads"),
  );
  const isOnly = removals.length === 1 && run.plans.every(({ changes }) => changes.length === 1);
  const namesIt = ({ text }: Remark): boolean => refresh?.id !== undefined && text.includes(refresh.id);
  return lostReads.findLast(namesIt) ?? removals.find((remark) => isOnly || namesIt(remark));
}

function isFailure({ status, call }: LastRead): boolean {
  const failed = status === null || status === 401 || status === 403 || status === 429 || status >= 500;
  // With a 401, what is not found is the key.
  return failed && (status === 401 || !NOT_FOUND.test(apiWords(call)));
}

function anyReadWell(group: LastRead[]): boolean {
  const { run, change } = group[0].history;
  const refreshed = factsOf(run).refreshes.get(vendorOf(change.address))?.length ?? 0;
  const wellRead = (it: Exchange): boolean =>
    succeeded(it) && it.rpc === "ReadResource" && it.provider === group[0].call?.provider;
  return refreshed > group.length || run.exchanges.some(wellRead);
}

function observe({ history, status, call, evidence }: LastRead): Observation {
  const ending = status === null ? "got no answer" : `was answered ${status}`;
  const doubt =
    status === 403
      ? " Some APIs do answer 403 for what is gone, so check whether it exists."
      : " It probably still exists.";
  return {
    ...about(history, [], String(status)),
    message: `The refresh${call ? ` (${callName(call)})` : ""} ${ending}. The provider raised no error and took the object for deleted, so the plan creates it anew.${doubt}`,
    evidence: [
      ...evidence,
      wholeChange(history, history.logged ? "taken for deleted" : "planned as new, though it was in the state"),
    ],
    severity: status === 403 ? "warning" : "error",
  };
}

function observeAll(group: LastRead[]): Observation {
  const [first, ...others] = group.map(({ history }) => history.change.address);
  return {
    key: `${vendorOf(first)} all missing`,
    resource: first,
    others,
    message: `All ${group.length} refreshes of this provider were answered 404, and the plan creates every object anew. The credentials or the endpoint may be those of another account.`,
    evidence: group
      .slice(0, 20)
      .flatMap(({ history, evidence }) => [
        ...evidence.slice(-1),
        wholeChange(history, history.logged ? "taken for deleted" : "planned as new, though it was in the state"),
      ]),
    severity: "warning",
    links: [guessed("the objects may really be gone")],
    workaround: "Do not apply. Check the account, region and token, and plan again.",
  };
}
