import { groupBy } from "../../base/group";
import type { Exchange, Grade } from "../../parse/http/exchange";
import { isDataSource } from "../../parse/plan/address";
import type { Plan } from "../../parse/plan/plan";
import { isAmongLines } from "../run/own-lines";
import type { Picture, Run, Step } from "../run/picture";
import { type Clue, idClue, idEndsPath, namesObject, plannedValuesClue, typeClue } from "./clues";
import { Signs } from "./signs";
import { type Subject, Subjects } from "./subjects";
import { type Presence, stepAround, Window } from "./window";

// No logger writes a resource's address, so each call is weighed against the resources that it could be for.

type Resource = NonNullable<Exchange["resource"]>;

/** The calls of one RPC, which are all for one resource; or one call, where the log names no RPC. */
type Job = Exchange[];

interface Candidate {
  subject: Subject;
  presence: Presence;
  clues: Clue[];
  score: number;
}

/** What the calls already tied to a resource tell of its next one. */
interface Thread {
  last: Exchange;
  /** Its last write, whose response may name a job to poll. */
  write?: Signs;
}

const DOUBT: Record<Presence, number> = { inside: 0, untold: 1, early: 5, late: 2, outside: 8 };

const WEIGHT = { enough: 2.4, enoughForSetup: 9, margin: 0.9, busy: 4, parent: 4, handedOn: 6, sameTarget: 3 };
/** A value that more resources than this hold does not help to find one. */
const MOST_HOLDERS = 16;
/** So few are quicker to go through than a body. */
const FEW_SUBJECTS = 40;
/** How many calls of an RPC are looked at. */
const MOST_CALLS = 4;
const SETUP_RPC = /^(?:Configure|GetProviderSchema|Validate|PrepareProviderConfig)/;
const SETUP_CALL =
  /\/(?:oauth2?|login|signin|authenticate|whoami|lookup-self)\b|\/(?:token|user|me|version)$|^GetCallerIdentity|^AssumeRole/i;
const OFFLINE_VENDOR = /^(?:terraform|null|random|tls|time|local|archive|template|cloudinit|external)$/;
const DOING: Record<Step["kind"], string> = {
  refresh: "refreshed",
  read: "read",
  import: "imported",
  create: "created",
  update: "updated",
  delete: "destroyed",
};

function isOfRpc({ rpcId, rpc = "" }: Exchange): boolean {
  return rpcId !== undefined && !SETUP_RPC.test(rpc);
}

class Attribution {
  private readonly threads = new Map<Subject, Thread>();
  /** Steps whose RPC is known. */
  private readonly claimed = new Set<Step>();
  private readonly addressOfRpc: Map<string | undefined, string | undefined>;

  constructor(
    private readonly run: Run,
    private readonly subjects: Subjects,
    private readonly exchanges: readonly Exchange[],
  ) {
    this.addressOfRpc = new Map(run.diagnostics.filter((it) => it.rpcId).map((it) => [it.rpcId, it.address]));
  }

  tieAll(): void {
    const jobs = [...groupBy(this.exchanges, (it) => (isOfRpc(it) ? it.rpcId : it)).values()];
    const byEvidence = this.newWindow();
    for (const job of jobs) this.tie(job, this.byRpc(job[0]) ?? this.byWeighing(job, byEvidence));
    const byElimination = this.newWindow();
    for (const job of jobs)
      if (!job[0].resource && isOfRpc(job[0])) this.tie(job, this.byElimination(job[0], byElimination));
  }

  private newWindow(): Window {
    const { input } = this.exchanges[0].request.place;
    const steps = this.run.steps.filter((step) => step.place.input === input && isAmongLines(this.run, step.place));
    return new Window(steps.sort((a, b) => a.place.lines[0] - b.place.lines[0]));
  }

  private tie(job: Job, resource: Resource | undefined): void {
    if (!resource) return;
    for (const exchange of job) exchange.resource = resource;
    const step = isOfRpc(job[0]) && stepAround(this.subjects.at(resource.address), job[0]);
    if (step && job[0].rpc !== "ImportResourceState") this.claimed.add(step);
  }

  private byRpc(exchange: Exchange): Resource | undefined {
    const { rpcId, resourceType } = exchange;
    if (!isOfRpc(exchange)) return undefined;
    const address = this.addressOfRpc.get(rpcId);
    if (address) return { address, grounds: "an error of the same RPC names it", grade: "stated" };
    const { 0: only, 1: other } = resourceType ? this.subjects.ofType(resourceType) : [];
    const isOnly = only && !other && stepAround(only, exchange);
    return isOnly
      ? { address: only.address, grounds: "it is the only resource of the type that the call names", grade: "stated" }
      : undefined;
  }

  private byElimination(exchange: Exchange, window: Window): Resource | undefined {
    const steps = window
      .stepsNear(exchange)
      .filter((step) => step.place.lines[1] >= exchange.request.place.lines[0] && !this.claimed.has(step))
      .filter((step) => this.isPossible(this.subjects.at(step.address), exchange));
    if (steps.length === 0 || steps.some(({ address }) => address !== steps[0].address)) return undefined;
    const grounds = `it was the only such resource being ${DOING[steps[0].kind]} whose calls were not yet known`;
    return {
      address: steps[0].address,
      grounds,
      grade: isOfRpc(exchange) && exchange.resourceType ? "inferred" : "guessed",
    };
  }

  private isPossible({ type, vendor }: Subject, exchange: Exchange): boolean {
    const { resourceType, provider } = exchange;
    if (resourceType && isOfRpc(exchange)) return type === resourceType;
    const own = provider === undefined ? undefined : this.vendorOf(provider);
    return own ? vendor === own : !OFFLINE_VENDOR.test(vendor);
  }

  private vendorOf(provider: string): string | undefined {
    if (!provider.includes("-")) return this.subjects.vendors.has(provider) ? provider : undefined;
    return [provider.replaceAll("-", ""), provider.split("-")[0]].find((name) => this.subjects.vendors.has(name));
  }

  private byWeighing(job: Job, window: Window): Resource | undefined {
    const exchange = job[0];
    if (exchange.resourceType && isOfRpc(exchange) && this.subjects.ofType(exchange.resourceType).length === 0)
      return undefined;
    const signs = new Signs(job.slice(0, MOST_CALLS));
    const candidates = this.candidatesFor(signs, window);
    const weighed = ranked(candidates.map((it) => this.weigh(it, signs, candidates, window)));
    const chosen = this.choose(weighed, exchange);
    if (!chosen) return undefined;
    if (!isOfRpc(exchange)) this.follow(chosen.subject, exchange, signs);
    return { address: chosen.subject.address, grounds: groundsOf(chosen, exchange), grade: gradeOf(chosen, weighed) };
  }

  private candidatesFor(signs: Signs, window: Window): Subject[] {
    const exchange = signs.exchanges[0];
    const active = window.stepsNear(exchange);
    const holders = this.subjects.holding(signs.path.at(-1) ?? "");
    const owners = holders.length > MOST_HOLDERS ? [] : holders.filter((it) => this.isPossible(it, exchange));
    // Most calls end in the id of a resource at work, and then no other can win.
    if (owners.some((it) => stepAround(it, exchange) && idEndsPath(it, signs)))
      return owners.filter((it) => stepAround(it, exchange));
    const all = new Set(active.map((step) => this.subjects.at(step.address)));
    const isCurrent = (it: Subject): boolean => this.isPossible(it, exchange) && window.mayBeAtWork(it, exchange);
    // Bodies need not be searched for other resources if none of those can be at work.
    const current = this.subjects.fewerThan(FEW_SUBJECTS)?.filter(isCurrent);
    if (current?.length && current.every((it) => all.has(it))) return current;
    this.addNamed(signs, all);
    // Where the progress lines are another input, a lookup may be known by nothing but its type.
    if (exchange.intent === "read")
      for (const subject of current ?? [])
        if (isDataSource(subject.address) && window.presenceOf(subject, exchange) === "untold") all.add(subject);
    const possible = [...all].filter((it) => this.isPossible(it, exchange));
    return possible.some(isCurrent) ? possible.filter(isCurrent) : possible;
  }

  private addNamed(signs: Signs, found: Set<Subject>): void {
    let isAnyNamed = false;
    const addHolders = (value: string): void => {
      const holders = this.subjects.holding(value);
      if (holders.length === 0 || holders.length > MOST_HOLDERS) return;
      isAnyNamed = true;
      for (const holder of holders) found.add(holder);
    };
    signs.sent.forEach(addHolders);
    if (isAnyNamed && signs.exchanges[0].intent === "read") return;
    for (const values of signs.returned) values.forEach(addHolders);
  }

  private weigh(subject: Subject, signs: Signs, rivals: Subject[], window: Window): Candidate {
    const exchange = signs.exchanges[0];
    const presence = window.presenceOf(subject, exchange);
    const isTyped = isOfRpc(exchange) && exchange.resourceType !== undefined;
    const clues = [
      idClue(subject, signs),
      plannedValuesClue(subject, signs, rivals),
      isTyped ? undefined : typeClue(subject, signs),
      presence === "inside" ? this.threadClue(subject, signs, rivals) : undefined,
    ].filter((clue) => clue !== undefined);
    const evidence = clues.reduce((sum, { weight }) => sum + weight, 0);
    const score = evidence - DOUBT[presence] - (this.isBusy(subject, exchange) ? WEIGHT.busy : 0);
    return { subject, presence, clues, score };
  }

  /** A resource's calls come one after another, so one that awaits an answer makes no other. */
  private isBusy(subject: Subject, { request }: Exchange): boolean {
    const last = this.threads.get(subject)?.last;
    return (
      last?.response !== undefined && last.pairing !== "guess" && last.response.place.lines[0] > request.place.lines[0]
    );
  }

  private threadClue(subject: Subject, signs: Signs, rivals: Subject[]): Clue | undefined {
    const thread = this.threads.get(subject);
    if (!thread) return undefined;
    const { url, series } = signs.exchanges[0];
    const target = signs.path.at(-1) ?? "";
    const wasGiven = (it: Subject): boolean => this.threads.get(it)?.write?.returns(target) === true;
    if (target !== "" && wasGiven(subject) && rivals.filter(wasGiven).length === 1) {
      return {
        kind: "thread",
        weight: WEIGHT.handedOn,
        grounds: "the path ends in a value that its last write returned",
      };
    }
    const repeats = series !== undefined && series === thread.last.series && thread.last.url === url;
    return repeats ? { kind: "thread", weight: WEIGHT.sameTarget, grounds: "it repeats its last call" } : undefined;
  }

  private follow(subject: Subject, exchange: Exchange, signs: Signs): void {
    const isSureWrite = exchange.intent !== "read" && exchange.pairing !== "guess";
    this.threads.set(subject, { last: exchange, write: isSureWrite ? signs : this.threads.get(subject)?.write });
  }

  private choose(weighed: Candidate[], exchange: Exchange): Candidate | undefined {
    const { 0: best, 1: second } = weighed;
    if (!best) return undefined;
    const isClear = best.score - (second?.score ?? Number.NEGATIVE_INFINITY) >= WEIGHT.margin;
    const isOfNoResource = !isOfRpc(exchange) && !this.isResourceTraffic(exchange);
    if (isClear && best.score >= (isOfNoResource ? WEIGHT.enoughForSetup : WEIGHT.enough)) return best;
    if (isOfRpc(exchange) || isOfNoResource) return undefined;
    const present = weighed.filter((it) => it.presence === "inside");
    const free = present.length === 1 ? present : present.filter((it) => !this.isBusy(it.subject, exchange));
    return free.length === 1 && free[0].score > best.score - WEIGHT.margin ? free[0] : undefined;
  }

  /** The backend's calls, and those by which a provider signs in, go on beside any resource's. */
  private isResourceTraffic({ provider, rpc, path, operation }: Exchange): boolean {
    if (provider === undefined) return false;
    return !SETUP_CALL.test(operation ?? path) && (rpc === undefined || operation === undefined);
  }
}

/** A path that names a parent and its child, by id or else by type, is about the child. */
function ranked(weighed: Candidate[]): Candidate[] {
  const kind = weighed.some(({ clues }) => clues.some((clue) => clue.kind === "id")) ? "id" : "type";
  const depthOf = ({ clues }: Candidate): number => clues.find((clue) => clue.kind === kind)?.depth ?? 0;
  const deepest = weighed.reduce((most, candidate) => Math.max(most, depthOf(candidate)), 0);
  for (const candidate of weighed)
    if (depthOf(candidate) > 0 && depthOf(candidate) < deepest) candidate.score -= WEIGHT.parent;
  return weighed.sort((a, b) => b.score - a.score);
}

/** With no clue at all, a resource is chosen only for being at work, which is a guess if others were too. */
function gradeOf({ clues }: Candidate, all: Candidate[]): Grade {
  if (clues.some(namesObject)) return "stated";
  return clues.length > 0 || all.filter(({ presence }) => presence === "inside").length === 1 ? "inferred" : "guessed";
}

function groundsOf({ subject, clues, presence }: Candidate, exchange: Exchange): string {
  const reasons = clues.toSorted((a, b) => b.weight - a.weight).map((clue) => clue.grounds);
  if (isOfRpc(exchange) && exchange.resourceType) reasons.push("the call names its type");
  const step = presence === "inside" && stepAround(subject, exchange);
  if (step)
    reasons.push(`it was ${clues.length === 0 ? "the only resource " : ""}being ${DOING[step.kind]} at the time`);
  return reasons.join("; ");
}

/** Sets `resource` on each exchange for which the log tells it. */
export function attribute(picture: Picture): void {
  const savedPlans = new Map<string, Plan[]>();
  for (const run of picture.runs) {
    if (run.plans.length > 0) savedPlans.set(run.unit, run.plans);
    if (run.exchanges.length === 0) continue;
    const subjects = new Subjects(run, savedPlans.get(run.unit) ?? []);
    if (subjects.vendors.size === 0) continue;
    for (const exchanges of groupBy(run.exchanges, (it) => it.request.place.input).values()) {
      new Attribution(run, subjects, exchanges).tieAll();
    }
  }
}
