import { groupBy } from "../../../base/group";
import { countUpTo } from "../../../base/lists";
import { oncePer } from "../../../base/once";
import type { Diagnostic, Picture, Run, Step } from "../../../model/run/picture";
import { stepsOf } from "../../../model/trails/histories";
import { apiErrorOf, apiWords, quotesAnswer, wasRefused } from "../../../parse/http/api-error";
import type { Exchange } from "../../../parse/http/exchange";
import { isDataSource, typeOfAddress } from "../../../parse/plan/address";
import type { ResourceChange } from "../../../parse/plan/plan";
import { oneLine } from "../../../text/format";
import { attributionLink, guessed, inferred, type Link, STATED } from "../../confidence";
import { changesOf } from "../plan/planned-values";
import { cureOf, refusalsOf, startLine, succeeded, trafficOf, writes } from "../traffic/calls";
import {
  BAD_CONFIGURATION,
  BROKEN_PLAN,
  CANCELLED,
  NOT_FOUND,
  PLUGIN_LOST,
  PROVISIONER_FAILED,
  STATE_LOCK,
} from "./phrases";
import { quotedStatus } from "./quoted-status";

/** An error diagnostic, with what led to it. */
export interface Failure {
  run: Run;
  diagnostic: Diagnostic;
  address: string | undefined;
  /** The resource's type, or "". */
  type: string;
  step: Step | undefined;
  change: ResourceChange | undefined;
  /** What was being done, by the step, else by the call or by the error's words. */
  action: Step["kind"] | undefined;
  /** Summary and detail in one line. */
  text: string;
  /** The same, and then what the API said in `call`. */
  said: string;
  /** What the API said or, where the log does not show that, the text. Failures that differ in it are never merged. */
  reason: string;
  /** Terraform itself raised it, so it is no word of an API. */
  fromCore: boolean;
  /** The calls that were made for it, in order. Where the log does not tell whose a call is, the latest ones. */
  calls: Exchange[];
  /** Whether `calls` are known to be its own. */
  ownsCalls: boolean;
  /** The call whose 4xx or 5xx caused it, and what shows that it did. */
  call: Exchange | undefined;
  tie: Link;
  /** That call's, or the one that the text quotes. */
  status: number | undefined;
}

/** How far back the cause of an error is looked for. */
const CALLS_TRIED = 60;
/** Terraform works on ten resources at once, so the errors and steps that could be mistaken for its own are near. */
const NEIGHBOURS = 30;
const MAX_TEXT = 4000;

const OF_CORE = [BAD_CONFIGURATION, PROVISIONER_FAILED, BROKEN_PLAN, PLUGIN_LOST, STATE_LOCK];
const REFUSED_BY_PROXY = /\b(?:Get|Head|Post|Put|Patch|Delete) "https:\S+": Forbidden$/;
const ACTION_WORDS: [RegExp, Step["kind"]][] = [
  [/\b(?:delet|destroy|remov)(?:e|ing|ion)?\b/i, "delete"],
  [/\bcreat(?:e|ing|ion)\b/i, "create"],
  [/\b(?:updat|modify)(?:e|ing)?\b/i, "update"],
];
const QUOTED_DELETE = /\bDELETE "?(?:https?:\/)?\//;
const DOING: Record<Step["kind"], string> = {
  refresh: "Refreshing",
  read: "Reading",
  import: "Importing",
  create: "Creating",
  update: "Updating",
  delete: "Deleting",
};
/** What differs between two tellings of one message: ids of requests and traces, and times. */
const INCIDENTAL =
  /(?:request|trace|correlation|activity)[ _-]?id\W{1,4}[\w/+=:-]+|\b(?=[a-z-]*\d)[\da-f-]{16,}\b|\d{4}-\d\d-\d\d[T ][\d:.]+/gi;

const indexOf = oncePer((run: Run) => ({
  byRpc: groupBy(trafficOf(run), (call) => call.rpcId),
  byAddress: groupBy(trafficOf(run), (call) => call.resource?.address),
  unowned: trafficOf(run).filter((call) => !call.resource),
  stepsById: groupBy(run.steps, ({ id }) => (id && id.length >= 6 ? id : undefined)),
}));

/** The errors of a run, but for those that only say that it was stopped. */
export const failuresOf = oncePer((run: Run) => {
  const errors = run.diagnostics.filter(({ severity, summary }) => severity === "error" && !CANCELLED.test(summary));
  const texts = errors.map(({ summary, detail }) =>
    oneLine([summary.replace(/[:.]$/, ""), detail].filter(Boolean).join(": ")).slice(0, MAX_TEXT),
  );
  return errors.map((error, at) =>
    toFailure(run, error, texts[at], texts.slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS)),
  );
});

/** The failures of all runs that a provider raised: those which can tell of an API. */
export function providerFailures({ runs }: Picture): Failure[] {
  return runs.flatMap(failuresOf).filter((failure) => !failure.fromCore);
}

/** Core logs this error without its detail, so a log alone does not say whether the new object was absent. */
export function mayBeAbsent({ diagnostic: { summary, detail }, action }: Failure): boolean {
  return action === "create" && detail === "" && summary === "Provider produced inconsistent result after apply";
}

/** For the start of a sentence: "Creating x_thing.a", "Refreshing x_thing.a", "The run". */
export function failedWork({ action, address }: Failure): string {
  return address ? `${action ? DOING[action] : "The work on"} ${address}` : "The run";
}

/** Equal for failures whose messages differ only in the resource's own name and id. Redaction keeps it so. */
export function sameMessageKey({ reason, address = "", step, call, change }: Failure): string {
  const split = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\d]+/u);
  const name = change?.attributes.find((it) => it.name === "name")?.after?.text;
  const own = new Set(split([address, step?.id, name, call?.path].join(" ")));
  const words = split(reason.replace(INCIDENTAL, ""));
  return words.filter((word) => word !== "" && !own.has(word)).join(" ");
}

function toFailure(run: Run, diagnostic: Diagnostic, text: string, neighbours: string[]): Failure {
  const fromCore = OF_CORE.some((words) => words.test(diagnostic.summary));
  const named = diagnostic.address ? undefined : stepNamedIn(run, text);
  const address = diagnostic.address ?? named?.address;
  const step = stepsOf(run, address ?? "").findLast(({ outcome }) => outcome === "failed") ?? named;
  const own = ownCalls(run, diagnostic.rpcId, address, step);
  const calls = own.length > 0 ? own : unownedCalls(run, diagnostic);
  const quoted = fromCore || REFUSED_BY_PROXY.test(text) ? undefined : quotedStatus(text);
  const clues = { text, neighbours, quoted, calls, ownsCalls: own.length > 0 };
  const { call, tie = STATED } = (!fromCore && causeOf(run, diagnostic, clues)) || {};
  return {
    run,
    diagnostic,
    address: address ?? call?.resource?.address,
    type: address ? typeOfAddress(address) : "",
    step,
    change: changesOf(run).get(address ?? "\n"),
    action: step?.kind ?? guessAction(diagnostic, call),
    text,
    said: `${text} ${apiWords(call)}`,
    reason: apiWords(call) || text,
    fromCore,
    calls,
    ownsCalls: own.length > 0,
    call,
    tie,
    status: call?.status ?? quoted,
  };
}

/** An error with no address may hold the id of the one resource that was at work under it. */
function stepNamedIn(run: Run, text: string): Step | undefined {
  const steps = text.split(/[\s"'(),]+/).flatMap((word) => indexOf(run).stepsById.get(word.replace(/[.:]$/, "")) ?? []);
  const last = steps.at(-1);
  // A write that fails often names another object, which was refreshed long before.
  const isOpen = last?.outcome !== "completed" && (last?.kind !== "refresh" || run.steps.at(-1)?.kind === "refresh");
  return isOpen && steps.every(({ address }) => address === last?.address) ? last : undefined;
}

function ownCalls(
  run: Run,
  rpcId: string | undefined,
  address: string | undefined,
  step: Step | undefined,
): Exchange[] {
  const { byRpc, byAddress } = indexOf(run);
  const ofRpc = rpcId === undefined ? undefined : byRpc.get(rpcId);
  if (ofRpc) return ofRpc;
  const calls = (address !== undefined && byAddress.get(address)) || [];
  if (!step || step.kind === "refresh" || step.kind === "read") return calls;
  // The console can lag behind the log by a few lines, so the first write counts even if it comes before the step.
  const since = calls.findIndex(
    (call) => writes(call) || call.request.place.input !== step.place.input || startLine(call) >= step.place.lines[0],
  );
  return since < 0 ? [] : calls.slice(since);
}

function unownedCalls(run: Run, diagnostic: Diagnostic): Exchange[] {
  const type = diagnostic.address && typeOfAddress(diagnostic.address);
  const calls = latest(type ? indexOf(run).unowned : trafficOf(run), diagnostic);
  return calls.filter(({ resourceType }) => !type || !resourceType || resourceType === type);
}

/** The last few of these calls before the diagnostic was last told. */
export function latest(calls: Exchange[], { places }: Pick<Diagnostic, "places">): Exchange[] {
  const place = places.findLast(({ input }) => input === calls[0]?.request.place.input);
  const end = place ? countUpTo(calls, place.lines[0], startLine) : calls.length;
  return calls.slice(Math.max(end - CALLS_TRIED, 0), end);
}

interface Clues extends Pick<Failure, "text" | "calls" | "ownsCalls"> {
  /** The texts of the errors around it. */
  neighbours: string[];
  quoted: number | undefined;
}

/** An answer that the error quotes counts before any that the log seems to tie to its resource. */
function causeOf(run: Run, diagnostic: Diagnostic, clues: Clues): { call: Exchange; tie: Link } | undefined {
  const { text, neighbours, quoted, calls, ownsCalls } = clues;
  if (quoted !== undefined && quoted < 400) return undefined;
  const fits = (call: Exchange): boolean =>
    wasRefused(call) && call.status === (quoted ?? call.status) && !cureOf(run, call);
  const own = calls.slice(-CALLS_TRIED).filter(fits);
  const others = latest(refusalsOf(run), diagnostic).filter((call) => fits(call) && !own.includes(call));
  const quotedOthers = others.filter((call) => quotesAnswer(text, call));
  const cited =
    own.findLast((call) => quotesAnswer(text, call)) ??
    quotedOthers.findLast(
      (call) =>
        !call.resource || text.includes(call.path) || (quotedOthers.length === 1 && call.resource.grade !== "stated"),
    );
  if (cited) return { call: cited, tie: STATED };

  const isFree = (call: Exchange): boolean => !neighbours.some((other) => quotesAnswer(other, call));
  const isNamed = (call: Exchange): boolean =>
    [call.path, apiErrorOf(call).code ?? ""].some((name) => name.length >= 8 && text.includes(name));
  const named = [...others.filter((call) => !call.resource), ...own].findLast((call) => isNamed(call) && isFree(call));
  const call = named ?? (quoted === undefined ? finalRefusal(clues) : own.findLast(isFree));
  if (!call || cureOf(run, call) || !isFree(call)) return undefined;
  if (call.rpcId !== undefined && call.rpcId === diagnostic.rpcId) return { call, tie: STATED };
  if (ownsCalls && own.includes(call)) return { call, tie: attributionLink(call) };
  // Of several refusals that could be anybody's, none may be quoted as this resource's.
  if (!named && own.some((other) => apiWords(other) !== apiWords(call))) return undefined;
  return {
    call,
    tie: (named || quoted ? inferred : guessed)("the error does not quote the answer that came before it"),
  };
}

/** With nothing quoted, the cause is a refusal that nothing but reads followed. A 404 can be a mere probe. */
function finalRefusal({ calls, text, ownsCalls }: Clues): Exchange | undefined {
  const write = ownsCalls ? calls.findLast(writes) : undefined;
  if (write && wasRefused(write)) return write;
  const last = calls.at(-1);
  if (!last || succeeded(last) || last.status === null) return undefined;
  return last.status !== 404 || writes(last) || NOT_FOUND.test(text) ? last : undefined;
}

function guessAction(
  { address, summary, detail, rpc }: Diagnostic,
  call: Exchange | undefined,
): Step["kind"] | undefined {
  if (address !== undefined && isDataSource(address)) return "read";
  if (rpc === "ReadResource") return "refresh";
  if (rpc === "ImportResourceState") return "import";
  const worded = ACTION_WORDS.find(([words]) => words.test(summary.slice(0, 60)))?.[1];
  const intent = call?.intent ?? (QUOTED_DELETE.test(`${summary} ${detail}`) ? "delete" : undefined);
  return worded ?? (intent === "create" || intent === "update" || intent === "delete" ? intent : undefined);
}
