import type { Affinities } from "./affinity";
import { agree, type Draft } from "./draft";
import { samePath, splitUrl, withoutQuery } from "./url";

// Pairs the messages of one group. Taking each response's best request at once goes wrong when a response that
// echoes nothing takes the request that a later one names, so several readings are followed until nothing is open.

export interface Match {
  request: Draft;
  response: Draft;
  /** `alone`: no other request was open and fitted. */
  grounds: "alone" | "echo" | "guess";
}

interface Choice extends Match {
  /** The open requests that the response suited as well as this one. */
  rivals: Draft[];
  earlier: Choice | undefined;
}

interface Reading {
  open: Draft[];
  /** Equal for readings that have the same requests open. */
  hash: number;
  cost: number;
  last: Choice | undefined;
}

interface Option {
  request: Draft;
  cost: number;
  echo: number;
  /** The response echoes it clearly more than any other. */
  isNamed: boolean;
}

const MOST_READINGS = 12;
const MOST_OPTIONS = 3;
const MOST_OPEN = 128;
/** After this many further messages, a request that seems unanswered is no longer considered. */
const PATIENCE = 40;
const COST = { echo: -6, seemsUnanswered: 0.5, failed: 2, overtaking: 0.15, readBack: 3, noRequest: 20, hopeless: 6 };
const CLEAR_ECHO = 0.05;

export function fits(request: Draft, response: Draft): boolean {
  return (
    agree(request.id, response.id) &&
    agree(request.topic, response.topic) &&
    agree(request.origin.rpcId, response.origin.rpcId) &&
    agree(request.method, response.method) &&
    (response.url === undefined || samePath(request.url ?? "", response.url))
  );
}

/** Matched like brackets, the requests that are left over are those most likely never answered. */
function seemingUnanswered(messages: readonly Draft[]): Set<Draft> {
  const stack: Draft[] = [];
  for (const message of messages) {
    if (message.side === "response") stack.pop();
    else if (!message.failed) stack.push(message);
  }
  return new Set(stack);
}

/** For each write, when its path is first read again: by then it has most likely been answered. */
function readBacks(messages: readonly Draft[]): Map<Draft, number> {
  const writes = new Map<string, Draft>();
  const orders = new Map<Draft, number>();
  for (const message of messages) {
    if (message.side === "response") continue;
    const path = withoutQuery(message.url ?? "");
    const write = writes.get(path);
    if (message.method !== "GET") writes.set(path, message);
    else if (write && !orders.has(write)) orders.set(write, message.order);
  }
  return orders;
}

function hashOf({ order }: Draft): number {
  const mixed = Math.imul(order + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

function namesOtherQuery(request: Draft, { url }: Draft): boolean {
  return url?.includes("?") === true && splitUrl(url).query !== splitUrl(request.url ?? "").query;
}

function choiceOf(option: Option, among: Option[], response: Draft, earlier: Choice | undefined): Choice {
  const { request, echo, isNamed } = option;
  const others = among.filter((it) => it !== option && !it.request.failed);
  const rivals = others.filter((it) => it.echo > echo - CLEAR_ECHO).map((it) => it.request);
  return { request, response, grounds: isNamed || others.length > 0 ? "echo" : "alone", rivals, earlier };
}

class Matcher {
  private readonly matches: Match[] = [];
  private readonly unanswered: Set<Draft>;
  private readonly readBackAt: Map<Draft, number>;
  private readings: Reading[] = [{ open: [], hash: 0, cost: 0, last: undefined }];

  constructor(
    private readonly messages: readonly Draft[],
    private readonly affinities: Affinities,
  ) {
    this.unanswered = seemingUnanswered(messages);
    this.readBackAt = readBacks(messages);
  }

  run(): Match[] {
    let depth = 0;
    for (const message of this.messages) {
      if (message.side === "request") {
        this.open(message);
        if (!message.failed && !this.unanswered.has(message)) depth++;
        continue;
      }
      this.answer(message);
      depth = Math.max(depth - 1, 0);
      if (depth === 0) this.settle();
    }
    this.settle();
    return this.matches;
  }

  private open(request: Draft): void {
    for (const reading of this.readings) {
      reading.open.push(request);
      reading.hash ^= hashOf(request);
      if (reading.open.length > MOST_OPEN) reading.hash ^= hashOf(reading.open.shift() as Draft);
    }
  }

  private isGivenUp(request: Draft): boolean {
    return request.failed || this.unanswered.has(request);
  }

  /** Cheapest first. */
  private optionsFor(response: Draft): Option[] {
    const open = this.readings.length === 1 ? this.readings[0].open : new Set(this.readings.flatMap((it) => it.open));
    const isPatient = (request: Draft): boolean =>
      response.url !== undefined || response.order - request.order < PATIENCE;
    const requests = [...open].filter((it) => (!this.isGivenUp(it) || isPatient(it)) && fits(it, response));
    if (requests.length <= 1) return requests.map((request) => ({ request, echo: 0, isNamed: false, cost: 0 }));
    requests.sort((a, b) => a.order - b.order);
    const options = this.affinities.of(requests, response).map(({ echo, oddity }, index): Option => {
      const request = requests[index];
      const doubt = request.failed ? COST.failed : this.unanswered.has(request) ? COST.seemsUnanswered : 0;
      const isReadBack = (this.readBackAt.get(request) ?? response.order) < response.order;
      const shown = echo + (namesOtherQuery(request, response) ? -1 : 0);
      return {
        request,
        echo: shown,
        isNamed: false,
        cost: shown * COST.echo + oddity + doubt + (isReadBack ? COST.readBack : 0) + index * COST.overtaking,
      };
    });
    const best = options.reduce((one, other) => (other.echo > one.echo ? other : one));
    best.isNamed = options.every((it) => it === best || best.echo >= it.echo + CLEAR_ECHO);
    return options.sort((a, b) => a.cost - b.cost);
  }

  private answer(response: Draft): void {
    const options = this.optionsFor(response);
    const steps: { from: Reading; option?: Option; among: Option[]; cost: number }[] = [];
    for (const from of this.readings) {
      const among = options.filter(({ request }) => from.open.includes(request));
      if (among.length === 0) steps.push({ from, among, cost: from.cost + COST.noRequest });
      for (const option of among.slice(0, MOST_OPTIONS))
        steps.push({ from, option, among, cost: from.cost + option.cost });
    }
    steps.sort((a, b) => a.cost - b.cost);
    const next = new Map<number, Reading>();
    for (const { from, option, among, cost } of steps) {
      if (next.size === MOST_READINGS || cost > steps[0].cost + COST.hopeless) break;
      const hash = option ? from.hash ^ hashOf(option.request) : from.hash;
      if (next.has(hash)) continue;
      const open = from.open.filter((request) => request !== option?.request);
      next.set(hash, { open, hash, cost, last: option ? choiceOf(option, among, response, from.last) : from.last });
    }
    this.readings = [...next.values()];
  }

  private settle(): void {
    const best = this.readings[0];
    const choices: Choice[] = [];
    for (let choice = best.last; choice; choice = choice.earlier) choices.push(choice);
    // A rival that a later response names for itself is none. The last request left after a guess is a guess too.
    const named = new Set(
      choices.filter((it) => it.grounds === "echo" && it.rivals.length === 0).map((it) => it.request),
    );
    const doubted = new Set<Draft>();
    for (const { request, response, grounds, rivals } of choices.reverse()) {
      const standing = rivals.filter((rival) => !named.has(rival));
      for (const rival of standing) doubted.add(rival);
      const isGuess = standing.length > 0 || (grounds === "alone" && doubted.has(request));
      this.matches.push({ request, response, grounds: isGuess ? "guess" : grounds });
    }
    this.readings = [{ open: best.open, hash: best.hash, cost: 0, last: undefined }];
  }
}

/** The usual case, in which each request is answered before the next is sent. */
function inTurns(messages: readonly Draft[]): Match[] | undefined {
  const matches: Match[] = [];
  for (let at = 0; at + 1 < messages.length; at += 2) {
    const request = messages[at];
    const response = messages[at + 1];
    if (request.side !== "request" || response.side !== "response" || !fits(request, response)) return undefined;
    matches.push({ request, response, grounds: "alone" });
  }
  return matches;
}

export function matchMessages(messages: readonly Draft[], affinities: Affinities): Match[] {
  return inTurns(messages) ?? new Matcher(messages, affinities).run();
}
