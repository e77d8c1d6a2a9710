import { groupBy } from "../../base/group";
import { distinct } from "../../base/lists";
import { apiErrorOf, quotesAnswer, wasRefused } from "../../parse/http/api-error";
import type { Exchange, Grade } from "../../parse/http/exchange";
import { isDataSource } from "../../parse/plan/address";
import type { Plan } from "../../parse/plan/plan";
import type { Diagnostic, Picture, Run, Step } from "../run/picture";
import { isAmongLines } from "../run/places";
import { ActiveSteps, stepAround, type Timing } from "./active-steps";
import { CallValues } from "./call-values";
import { type Clue, idClue, idEndsPath, keyClue, namesObject, plannedValuesClue, typeClue } from "./clues";
import { type KnownResource, KnownResources } from "./known-resources";

// No logger writes a resource's address, so each call is weighed against the resources that it could be for.

type Resource = NonNullable<Exchange["resource"]>;

/** The calls of one RPC, which are all for one resource; or one call, where the log names no RPC. */
type CallGroup = Exchange[];

interface Candidate {
  known: KnownResource;
  timing: Timing;
  clues: Clue[];
  score: number;
}

/** What the calls already tied to a resource tell of its next one. */
interface Thread {
  last: Exchange;
  /** Its last write, whose response may name a job to poll. */
  write?: CallValues;
}

const PENALTY: Record<Timing, number> = { inside: 0, untold: 1, early: 5, late: 2, outside: 8 };

const WEIGHT = { enough: 2.4, enoughForSetup: 9, margin: 0.9, busy: 4, parent: 4, handedOn: 6, sameTarget: 3 };
/** A value that more resources than this hold does not help to find one. */
const MOST_HOLDERS = 16;
/** So few are quicker to go through than a body. */
const FEW_RESOURCES = 40;
/** How many calls of an RPC are looked at. */
const MOST_CALLS = 4;
/** How many of a run's errors are searched for the answers that they quote. */
const MOST_ERRORS = 200;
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
  private readonly threads = new Map<KnownResource, Thread>();
  /** Steps whose RPC is known. */
  private readonly claimed = new Set<Step>();
  private readonly addressOfRpc: Map<string | undefined, string | undefined>;
  private readonly errors: Diagnostic[];
  /** By the API's message. */
  private readonly refusals: Map<string, Exchange[]>;

  constructor(
    private readonly run: Run,
    private readonly resources: KnownResources,
    private readonly exchanges: readonly Exchange[],
  ) {
    this.addressOfRpc = new Map(run.diagnostics.filter((it) => it.rpcId).map((it) => [it.rpcId, it.address]));
    this.errors = run.diagnostics.filter((it) => it.severity === "error" && it.address).slice(0, MOST_ERRORS);
    this.refusals = groupBy(this.errors.length > 0 ? exchanges.filter(wasRefused) : [], (it) => apiErrorOf(it).message);
  }

  tieAll(): void {
    const groups = [...groupBy(this.exchanges, (it) => (isOfRpc(it) ? it.rpcId : it)).values()];
    const byEvidence = this.newActiveSteps();
    for (const group of groups) {
      const found = this.byRpc(group[0]) ?? this.byWeighing(group, byEvidence);
      this.tie(group, found?.grade === "stated" ? found : (this.byQuotedAnswer(group) ?? found));
    }
    const byElimination = this.newActiveSteps();
    for (const group of groups)
      if (!group[0].resource && isOfRpc(group[0])) this.tie(group, this.byElimination(group[0], byElimination));
  }

  private newActiveSteps(): ActiveSteps {
    const { input } = this.exchanges[0].request.place;
    const steps = this.run.steps.filter((step) => step.place.input === input && isAmongLines(this.run, step.place));
    return new ActiveSteps(steps.sort((a, b) => a.place.lines[0] - b.place.lines[0]));
  }

  private tie(group: CallGroup, resource: Resource | undefined): void {
    if (!resource) return;
    for (const exchange of group) exchange.resource = resource;
    const step = isOfRpc(group[0]) && stepAround(this.resources.at(resource.address), group[0]);
    if (step && group[0].rpc !== "ImportResourceState") this.claimed.add(step);
  }

  private byRpc(exchange: Exchange): Resource | undefined {
    const { rpcId, resourceType } = exchange;
    if (!isOfRpc(exchange)) return undefined;
    const address = this.addressOfRpc.get(rpcId);
    if (address) return { address, grounds: "an error of the same RPC names it", grade: "stated" };
    const { 0: only, 1: other } = resourceType ? this.resources.ofType(resourceType) : [];
    const isOnly = only && !other && stepAround(only, exchange);
    return isOnly
      ? { address: only.address, grounds: "it is the only resource of the type that the call names", grade: "stated" }
      : undefined;
  }

  /** The errors of one resource, and of no other, quote an answer that no other call got. */
  private byQuotedAnswer(group: CallGroup): Resource | undefined {
    const call = group.findLast(wasRefused);
    if (!call || this.errors.length === 0) return undefined;
    const alike = this.refusals.get(apiErrorOf(call).message ?? "") ?? [];
    if (alike.some((it) => !group.includes(it) && (!it.series || it.series !== call.series))) return undefined;
    const quoting = this.errors.filter(({ summary, detail }) => quotesAnswer(`${summary} ${detail}`, call));
    const [address, other] = distinct(quoting.map((it) => it.address));
    const isOnly = address !== undefined && other === undefined && this.isPossible(this.resources.at(address), call);
    return isOnly ? { address, grounds: "its error quotes the answer", grade: "stated" } : undefined;
  }

  private byElimination(exchange: Exchange, atWork: ActiveSteps): Resource | undefined {
    const steps = atWork
      .stepsNear(exchange)
      .filter((step) => step.place.lines[1] >= exchange.request.place.lines[0] && !this.claimed.has(step))
      .filter((step) => this.isPossible(this.resources.at(step.address), exchange));
    if (steps.length === 0 || steps.some(({ address }) => address !== steps[0].address)) return undefined;
    const grounds = `it was the only such resource being ${DOING[steps[0].kind]} whose calls were not yet known`;
    return {
      address: steps[0].address,
      grounds,
      grade: isOfRpc(exchange) && exchange.resourceType ? "inferred" : "guessed",
    };
  }

  private isPossible({ type, vendor }: KnownResource, exchange: Exchange): boolean {
    const { resourceType, provider } = exchange;
    if (resourceType && isOfRpc(exchange)) return type === resourceType;
    const own = provider === undefined ? undefined : this.vendorOf(provider);
    return own ? vendor === own : !OFFLINE_VENDOR.test(vendor);
  }

  private vendorOf(provider: string): string | undefined {
    if (!provider.includes("-")) return this.resources.vendors.has(provider) ? provider : undefined;
    return [provider.replaceAll("-", ""), provider.split("-")[0]].find((name) => this.resources.vendors.has(name));
  }

  private byWeighing(group: CallGroup, atWork: ActiveSteps): Resource | undefined {
    const exchange = group[0];
    if (exchange.resourceType && isOfRpc(exchange) && this.resources.ofType(exchange.resourceType).length === 0)
      return undefined;
    const values = new CallValues(group.slice(0, MOST_CALLS));
    const candidates = this.candidatesFor(values, atWork);
    const weighed = ranked(candidates.map((it) => this.weigh(it, values, candidates, atWork)));
    const chosen = this.choose(weighed, exchange);
    if (!chosen) return undefined;
    if (!isOfRpc(exchange)) this.follow(chosen.known, exchange, values);
    return { address: chosen.known.address, grounds: groundsOf(chosen, exchange), grade: gradeOf(chosen, weighed) };
  }

  private candidatesFor(values: CallValues, atWork: ActiveSteps): KnownResource[] {
    const exchange = values.exchanges[0];
    const active = atWork.stepsNear(exchange);
    const holders = this.resources.holding(values.path.at(-1) ?? "");
    const owners = holders.length > MOST_HOLDERS ? [] : holders.filter((it) => this.isPossible(it, exchange));
    // Most calls end in the id of a resource at work, and then no other can win.
    if (owners.some((it) => stepAround(it, exchange) && idEndsPath(it, values)))
      return owners.filter((it) => stepAround(it, exchange));
    const all = new Set(active.map((step) => this.resources.at(step.address)));
    const isCurrent = (it: KnownResource): boolean => this.isPossible(it, exchange) && atWork.mayBeAtWork(it, exchange);
    // Bodies need not be searched for other resources if none of those can be at work.
    const current = this.resources.fewerThan(FEW_RESOURCES)?.filter(isCurrent);
    if (current?.length && current.every((it) => all.has(it))) return current;
    this.addNamed(values, all);
    // Where the progress lines are another input, a lookup may be known by nothing but its type.
    if (exchange.intent === "read")
      for (const known of current ?? [])
        if (isDataSource(known.address) && atWork.timingOf(known, exchange) === "untold") all.add(known);
    const possible = [...all].filter((it) => this.isPossible(it, exchange));
    return possible.some(isCurrent) ? possible.filter(isCurrent) : possible;
  }

  private addNamed(values: CallValues, found: Set<KnownResource>): void {
    let isAnyNamed = false;
    const addHolders = (value: string): void => {
      const holders = this.resources.holding(value);
      if (holders.length === 0 || holders.length > MOST_HOLDERS) return;
      isAnyNamed = true;
      for (const holder of holders) found.add(holder);
    };
    values.sent.forEach(addHolders);
    if (isAnyNamed && values.exchanges[0].intent === "read") return;
    for (const returned of values.returned) returned.forEach(addHolders);
  }

  private weigh(known: KnownResource, values: CallValues, rivals: KnownResource[], atWork: ActiveSteps): Candidate {
    const exchange = values.exchanges[0];
    const timing = atWork.timingOf(known, exchange);
    const isTyped = isOfRpc(exchange) && exchange.resourceType !== undefined;
    const clues = [
      idClue(known, values),
      plannedValuesClue(known, values, rivals),
      keyClue(known, values, rivals),
      isTyped ? undefined : typeClue(known, values),
      timing === "inside" ? this.threadClue(known, values, rivals) : undefined,
    ].filter((clue) => clue !== undefined);
    const evidence = clues.reduce((sum, { weight }) => sum + weight, 0);
    const score = evidence - PENALTY[timing] - (this.isBusy(known, exchange) ? WEIGHT.busy : 0);
    return { known, timing, clues, score };
  }

  /** A resource's calls come one after another, so one that awaits an answer makes no other. */
  private isBusy(known: KnownResource, { request }: Exchange): boolean {
    const last = this.threads.get(known)?.last;
    return (
      last?.response !== undefined && last.pairing !== "guess" && last.response.place.lines[0] > request.place.lines[0]
    );
  }

  private threadClue(known: KnownResource, values: CallValues, rivals: KnownResource[]): Clue | undefined {
    const thread = this.threads.get(known);
    if (!thread) return undefined;
    const { url, series } = values.exchanges[0];
    const target = values.path.at(-1) ?? "";
    const wasGiven = (it: KnownResource): boolean => this.threads.get(it)?.write?.returns(target) === true;
    if (target !== "" && wasGiven(known) && rivals.filter(wasGiven).length === 1) {
      return {
        kind: "thread",
        weight: WEIGHT.handedOn,
        grounds: "the path ends in a value that its last write returned",
      };
    }
    const repeats = series !== undefined && series === thread.last.series && thread.last.url === url;
    return repeats ? { kind: "thread", weight: WEIGHT.sameTarget, grounds: "it repeats its last call" } : undefined;
  }

  private follow(known: KnownResource, exchange: Exchange, values: CallValues): void {
    const isSureWrite = exchange.intent !== "read" && exchange.pairing !== "guess";
    this.threads.set(known, { last: exchange, write: isSureWrite ? values : this.threads.get(known)?.write });
  }

  private choose(weighed: Candidate[], exchange: Exchange): Candidate | undefined {
    const { 0: best, 1: second } = weighed;
    if (!best) return undefined;
    const isClear = best.score - (second?.score ?? Number.NEGATIVE_INFINITY) >= WEIGHT.margin;
    const isOfNoResource = !isOfRpc(exchange) && !this.isResourceTraffic(exchange);
    if (isClear && best.score >= (isOfNoResource ? WEIGHT.enoughForSetup : WEIGHT.enough)) return best;
    if (isOfRpc(exchange) || isOfNoResource) return undefined;
    const present = weighed.filter((it) => it.timing === "inside");
    const free = present.length === 1 ? present : present.filter((it) => !this.isBusy(it.known, exchange));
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
  return clues.length > 0 || all.filter(({ timing }) => timing === "inside").length === 1 ? "inferred" : "guessed";
}

function groundsOf({ known, clues, timing }: Candidate, exchange: Exchange): string {
  const reasons = clues.toSorted((a, b) => b.weight - a.weight).map((clue) => clue.grounds);
  if (isOfRpc(exchange) && exchange.resourceType) reasons.push("the call names its type");
  const step = timing === "inside" && stepAround(known, exchange);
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
    const resources = new KnownResources(run, savedPlans.get(run.unit) ?? []);
    if (resources.vendors.size === 0) continue;
    for (const exchanges of groupBy(run.exchanges, (it) => it.request.place.input).values()) {
      new Attribution(run, resources, exchanges).tieAll();
    }
  }
}
