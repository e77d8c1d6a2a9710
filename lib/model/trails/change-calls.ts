import { countUpTo } from "../../base/lists";
import { oncePer } from "../../base/once";
import type { Exchange } from "../../parse/http/exchange";
import { editsOf } from "../../parse/plan/attributes";
import { scalarsOf } from "../../parse/plan/value";
import type { Run, Step } from "../run/picture";
import { isAmongLines } from "../run/places";
import { isDistinctive } from "./agreement";
import { indexOf } from "./exchange-index";
import { applyRunOf, type ChangeHistory, idsOf, stepsOf } from "./histories";
import { ObjectView } from "./object-view";

/** The traffic around one planned change, each list in the order of the log. */
export interface Calls {
  /** Every call made for the refresh, whatever its answer. */
  refreshAttempts: Exchange[];
  /** The answers that the plan was made from. */
  refreshes: ObjectView[];
  /** Those, and what the apply read before its first write. */
  readsBefore: ObjectView[];
  /** The requests of the apply that change something, refused ones too. */
  writes: ObjectView[];
  /** The answers to those that succeeded. */
  returns: ObjectView[];
  /** What was read after the last write, in the apply and then in the next refresh. */
  rereads: ObjectView[];
  /** The log covers the apply, so a write that is not in it was not sent. */
  applyIsLogged: boolean;
  /** The reads are a person's `curl` commands, taken to be before and after an apply that is not shown. */
  assumed: boolean;
}

/** A waiter can poll for an hour, and only its last answers matter. */
const MAX_READS = 40;
const MAX_STRAYS = 200;

export const callsOf = oncePer((history: ChangeHistory): Calls => {
  const calls = loggedCalls(history);
  return calls.readsBefore.length + calls.writes.length > 0 ? calls : { ...calls, ...pastedCalls(history) };
});

/** For a step that no plan in the input tells of. */
export function callsOfStep(run: Run, { address, id }: Step): { writes: ObjectView[]; answers: ObjectView[] } {
  const ids = id ? [id] : [];
  const exchanges = indexOf(run).find(address, ids);
  const writes = exchanges.filter(isWrite).slice(0, MAX_READS);
  return { writes: writes.map((it) => new ObjectView(it, it.request, ids)), answers: answersOf(exchanges, ids) };
}

/** Writes during its apply that are not known to be another resource's, though they are not known to be its own. */
export const strayWrites = oncePer((history: ChangeHistory): ObjectView[] => {
  const run = applyRunOf(history);
  const { exchanges } = run;
  const [first, last] =
    history.write && isAmongLines(run, history.write.place) ? history.write.place.lines : run.place.lines;
  const from = countUpTo(exchanges, first - 1, lineOf);
  const during = exchanges.slice(from, Math.min(countUpTo(exchanges, last, lineOf) + 1, from + MAX_STRAYS));
  const own = new Set(callsOf(history).writes.map(({ exchange }) => exchange));
  const isStray = (it: Exchange): boolean => !own.has(it) && !it.pasted && isWrite(it) && (!it.resource || !it.rpcId);
  return during.filter(isStray).map((it) => new ObjectView(it, it.request, []));
});

/** A 2xx. A redirect or a 304 is no failure, but shows nothing of the object either. */
export function wasAccepted({ status }: Exchange): boolean {
  return status !== null && status >= 200 && status < 300;
}

function isWrite({ intent, method, rpc, status }: Exchange): boolean {
  const safe = method === "GET" || method === "HEAD" || status === 304;
  return intent !== "read" && !(intent === "other" && safe) && (rpc === undefined || rpc.startsWith("Apply"));
}

function lineOf({ request }: Exchange): number {
  return request.place.lines[0];
}

function loggedCalls(history: ChangeHistory): Calls {
  const { run, span, write, previous, change } = history;
  const ids = idsOf(history);
  const values = change.action === "create" ? undefined : (): string[] => distinctiveValues(history);
  const within = (it: Run): Exchange[] => indexOf(it).find(change.address, ids, values);
  const applyRun = applyRunOf(history);
  const own = within(run).filter((it) => lineOf(it) > startOf(history) && lineOf(it) < span.to);
  const all = applyRun === run ? own : [...own, ...within(applyRun)];

  // In an issue the log may come after the plan, so it is the write that divides them.
  const writeLine = write && isAmongLines(applyRun, write.place) ? write.place.lines[0] : Infinity;
  const applying = (it: Exchange): boolean =>
    it.run === applyRun.index &&
    (it.rpc
      ? it.rpc.startsWith("Apply")
      : lineOf(it) >= writeLine || (writeLine === Infinity && isWrite(it) && lineOf(it) > span.plan));
  const start = indexOr(all.findIndex(applying), all.length);
  const apply = all.slice(start);
  const writes = apply.filter(isWrite);
  const firstWrite = Math.max(apply.indexOf(writes[0]), 0);
  const later = write || history.applied ? laterRefresh(history, applyRun, within) : [];

  const answers = (exchanges: Exchange[]): ObjectView[] => answersOf(exchanges, ids);
  const inherited = start === 0 && previous && !previous.write && !previous.previous ? callsOf(previous).refreshes : [];
  const refreshes = [...inherited, ...answers(all.slice(0, start))];
  return {
    refreshAttempts: all.slice(0, start),
    refreshes,
    readsBefore: [...refreshes, ...answers(apply.slice(0, firstWrite))],
    writes: writes.slice(-MAX_READS).map((it) => new ObjectView(it, it.request, ids)),
    returns: answers(writes),
    rereads: answers([...apply.slice(apply.findLastIndex(isWrite) + 1), ...later]),
    applyIsLogged: applyRun.log.present && (apply.length > 0 || (applyRun === run && start > 0)),
    assumed: false,
  };
}

/** Where a run holds several plans, what the last apply read is not this plan's refresh. */
function startOf({ span, previous, run }: ChangeHistory): number {
  const earlier = previous?.write?.run === run.index ? previous.write.place.lines[1] : 0;
  return Math.max(span.from, earlier);
}

function laterRefresh(
  { laterRuns, change }: ChangeHistory,
  applyRun: Run,
  within: (run: Run) => Exchange[],
): Exchange[] {
  const next = laterRuns.find(({ index }) => index > applyRun.index);
  // A run that starts no later than the last is the same one, given twice.
  if (!next || (next.startTime ?? Infinity) <= (applyRun.startTime ?? 0)) return [];
  const end = stepsOf(next, change.address).find(({ kind }) => kind !== "refresh")?.place.lines[0] ?? Infinity;
  const exchanges = within(next).filter((it) => lineOf(it) < end);
  return exchanges.slice(0, indexOr(exchanges.findIndex(isWrite), exchanges.length));
}

function pastedCalls(history: ChangeHistory): Partial<Calls> {
  const { run, span, change, plan, laterRuns } = history;

  const reads = [run, ...laterRuns]
    .flatMap((it) => indexOf(it).pasted.slice(0, MAX_READS))
    .filter((it) => !isWrite(it) && it.request.place.input === plan.place.input);
  if (reads.length === 0) return {};
  const [ids, values] = [idsOf(history), distinctiveValues(history)];
  const concerns = ({ resource, url, response }: Exchange): boolean =>
    resource
      ? resource.address === change.address
      : [...ids, ...values].some((text) => url.includes(text) || response?.body.text.includes(text));
  const urls = new Set(reads.filter(concerns).map(({ url }) => url));
  const own = reads.filter(({ url }) => urls.has(url));
  const before = own.filter((it) => lineOf(it) < span.plan);
  const after = own.filter((it) => lineOf(it) > span.plan && before.some(({ url }) => url === it.url));
  // With no second look, the one that is shown is the API's state at the time of the plan.
  const refreshes = answersOf(after.length > 0 ? before : history.applied ? before : own, ids);
  return own.length === 0 ? {} : { refreshes, readsBefore: refreshes, rereads: answersOf(after, ids), assumed: true };
}

function answersOf(exchanges: Exchange[], ids: readonly string[]): ObjectView[] {
  return exchanges
    .filter(wasAccepted)
    .slice(-MAX_READS)
    .flatMap((it) => (it.response ? new ObjectView(it, it.response, ids) : []));
}

function distinctiveValues({ change }: ChangeHistory): string[] {
  const olds = editsOf(change).flatMap(({ before }) => scalarsOf(before));
  return olds
    .filter(isDistinctive)
    .slice(0, 8)
    .map(({ text }) => text);
}

function indexOr(index: number, fallback: number): number {
  return index < 0 ? fallback : index;
}
