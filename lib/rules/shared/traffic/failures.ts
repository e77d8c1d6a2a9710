import { groupBy } from "../../../base/group";
import { oncePer } from "../../../base/once";
import { countUpTo } from "../../../model/run/lists";
import type { Diagnostic, Picture, Run, Step } from "../../../model/run/picture";
import type { Exchange } from "../../../parse/http/exchange";
import { isDataSource, typeOfAddress } from "../../../parse/plan/address";
import type { Evidence } from "../../rule";
import { apiErrorOf, apiWords } from "./api-error-body";
import { cureOf, exchanged, refusalsOf, startLine, succeeded, trafficOf, wasRefused, writes } from "./calls";
import { BROKEN_PLAN, CANCELLED, NOT_FOUND, PLUGIN_LOST, STATE_LOCK } from "./phrases";
import { quotedStatus } from "./quoted-status";
import { oneLine } from "./wording";

/** An error diagnostic, with what led to it. */
export interface Failure {
  run: Run;
  diagnostic: Diagnostic;
  address: string | undefined;
  /** The resource's type, or "". */
  type: string;
  step: Step | undefined;
  /** What was being done, by the step, else by the call or by the error's words. */
  action: Step["kind"] | undefined;
  /** Summary and detail in one line. */
  text: string;
  /** The same, and then what the API said in `call`. */
  said: string;
  /** Terraform itself raised it, so it is no word of an API. */
  fromCore: boolean;
  /** The calls that were made for it, in order. Where the log does not tell whose a call is, the latest ones. */
  calls: Exchange[];
  /** Whether `calls` are known to be its own. */
  ownsCalls: boolean;
  /** The call whose 4xx or 5xx caused it. */
  call: Exchange | undefined;
  /** That call's, or the one that the text quotes. */
  status: number | undefined;
  /** The error's lines, then the call's. */
  evidence: Evidence[];
}

/** How far back the cause of an error is looked for. */
const CALLS_TRIED = 60;
const MAX_TEXT = 4000;

/** Errors about the configuration, whose words would be mistaken for those of an API. */
const OF_CONFIGURATION =
  /^(?:Duplicate (?:resource|variable|output|local|module|provider|object key|required|data|argument|\w+ block|(?:set|list) (?:element|value))|Unsupported (?:argument|attribute|block)|Reference to undeclared|Missing required|Invalid (?:reference|index|function|for_each|count|value for|template|expression)|Error in function call|Resource (?:already managed|(?:pre|post)condition)|Cycle:|Instance cannot be destroyed|Attribute redefined|Module not installed|\S+ provisioner error)/;
const REFUSED_BY_PROXY = /\b(?:Get|Head|Post|Put|Patch|Delete) "https:\S+": Forbidden$/;
const ACTION_WORDS: [RegExp, Step["kind"]][] = [
  [/\b(?:delet|destroy|remov)(?:e|ing|ion)?\b/i, "delete"],
  [/\bcreat(?:e|ing|ion)\b/i, "create"],
  [/\b(?:updat|modify)(?:e|ing)?\b/i, "update"],
];

const indexOf = oncePer((run: Run) => ({
  byRpc: groupBy(trafficOf(run), (call) => call.rpcId),
  byAddress: groupBy(trafficOf(run), (call) => call.resource?.address),
  unowned: trafficOf(run).filter((call) => !call.resource),
  failedSteps: new Map(run.steps.filter((step) => step.outcome === "failed").map((step) => [step.address, step])),
}));

/** The errors of a run, but for those that only say that it was stopped. */
export const failuresOf = oncePer((run: Run) =>
  run.diagnostics
    .filter(({ severity, summary }) => severity === "error" && !CANCELLED.test(summary))
    .map((diagnostic) => toFailure(run, diagnostic)),
);

/** The failures of all runs that a provider raised: those which can tell of an API. */
export function providerFailures({ runs }: Picture): Failure[] {
  return runs.flatMap(failuresOf).filter((failure) => !failure.fromCore);
}

export function errorEvidence({ places }: Diagnostic): Evidence[] {
  return places.slice(-1).map((place) => ({ ...place, label: "the error" }));
}

/** For the start of a sentence: "Creating x_thing.a", "Refreshing x_thing.a", "The run". */
export function undertaking({ action, address }: Failure): string {
  const verbs = {
    refresh: "Refreshing",
    read: "Reading",
    import: "Importing",
    create: "Creating",
    update: "Updating",
    delete: "Deleting",
  };
  return address ? `${action ? verbs[action] : "The work on"} ${address}` : "The run";
}

function toFailure(run: Run, diagnostic: Diagnostic): Failure {
  const { address, summary, detail } = diagnostic;
  const text = oneLine([summary.replace(/[:.]$/, ""), detail].filter(Boolean).join(": ")).slice(0, MAX_TEXT);
  const fromCore = [OF_CONFIGURATION, BROKEN_PLAN, PLUGIN_LOST, STATE_LOCK].some((it) => it.test(summary));
  const step = address === undefined ? undefined : indexOf(run).failedSteps.get(address);
  const own = ownCalls(run, diagnostic, step);
  const calls = own.length > 0 ? own : unownedCalls(run, diagnostic);
  const quoted = fromCore || REFUSED_BY_PROXY.test(text) ? undefined : quotedStatus(text);
  const call = fromCore ? undefined : causeOf(run, diagnostic, { text, quoted, calls, ownsCalls: own.length > 0 });
  return {
    run,
    diagnostic,
    address: address ?? call?.resource?.address,
    type: address ? typeOfAddress(address) : "",
    step,
    action: step?.kind ?? guessAction(diagnostic, call),
    text,
    said: `${text} ${apiWords(call)}`,
    fromCore,
    calls,
    ownsCalls: own.length > 0,
    call,
    status: call?.status ?? quoted,
    evidence: [...errorEvidence(diagnostic), ...(call ? exchanged(call) : [])],
  };
}

function ownCalls(run: Run, { rpcId, address }: Diagnostic, step: Step | undefined): Exchange[] {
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

/** The run's last few calls before the error, whoever made them. */
export function callsBefore({ run, diagnostic }: Failure): Exchange[] {
  return latest(trafficOf(run), diagnostic);
}

/** The last few calls before the diagnostic was last told. */
function latest(calls: Exchange[], { places }: Diagnostic): Exchange[] {
  const place = places.findLast(({ input }) => input === calls[0]?.request.place.input);
  const end = place ? countUpTo(calls, place.lines[0], startLine) : calls.length;
  return calls.slice(Math.max(end - CALLS_TRIED, 0), end);
}

interface Clues {
  text: string;
  quoted: number | undefined;
  calls: Exchange[];
  ownsCalls: boolean;
}

function causeOf(run: Run, diagnostic: Diagnostic, { text, quoted, calls, ownsCalls }: Clues): Exchange | undefined {
  const stands = (call: Exchange): boolean => wasRefused(call) && !cureOf(run, call);
  const suspects = calls.slice(-CALLS_TRIED).filter(stands);
  if (quoted !== undefined && quoted < 400) return undefined;
  const fitting = quoted === undefined ? suspects : suspects.filter((call) => call.status === quoted);
  const cited = fitting.findLast((call) => isCited(call, text));
  if (cited) return cited;
  if (quoted !== undefined && fitting.length > 0) return fitting.at(-1);
  // An error may also come of a call that the log ties to another resource, or that lies further back.
  const elsewhere = latest(refusalsOf(run), diagnostic).filter(
    (call) => stands(call) && call.status === (quoted ?? call.status),
  );
  const named = elsewhere.findLast((call) => isCited(call, text) && (!call.resource || text.includes(call.path)));
  return named ?? (quoted === undefined ? lastStraw(calls, text, ownsCalls) : undefined);
}

function isCited(call: Exchange, text: string): boolean {
  const { code, message } = apiErrorOf(call);
  if (message && message.length >= 8 && text.includes(message.slice(0, 60))) return true;
  return (
    (code !== undefined && code.length >= 8 && text.includes(code)) ||
    (call.path.length > 8 && text.includes(call.path))
  );
}

/** With nothing quoted, the cause is a refusal that nothing but reads followed. A 404 can be a mere probe. */
function lastStraw(calls: Exchange[], text: string, ownsCalls: boolean): Exchange | undefined {
  const write = ownsCalls ? calls.findLast(writes) : undefined;
  if (write && wasRefused(write)) return write;
  const last = calls.at(-1);
  if (!last || succeeded(last) || last.status === null) return undefined;
  return last.status !== 404 || writes(last) || NOT_FOUND.test(text) ? last : undefined;
}

function guessAction({ address, summary, rpc }: Diagnostic, call: Exchange | undefined): Step["kind"] | undefined {
  if (address !== undefined && isDataSource(address)) return "read";
  if (rpc === "ReadResource") return "refresh";
  if (rpc === "ImportResourceState") return "import";
  const worded = ACTION_WORDS.find(([words]) => words.test(summary.slice(0, 60)))?.[1];
  const intent = call?.intent;
  return worded ?? (intent === "create" || intent === "update" || intent === "delete" ? intent : undefined);
}
