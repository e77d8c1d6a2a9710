import { remembered } from "../../base/once";
import { child } from "../values/tree";
import type { Draft } from "./draft";
import type { HttpMessage } from "./exchange";
import { headerValues } from "./message";
import { isSignIn } from "./operation";
import { splitUrl } from "./url";
import { isCompound, partsOf, pathValues, queryValues, visitValues } from "./values";

/** How well a response suits one of several open requests. */
export interface Affinity {
  /** From 0 to 1: how much of what sets this request apart the response repeats. */
  echo: number;
  /** From 0 up: how odd this status is as an answer to this method. */
  oddity: number;
}

type Weights = Map<string, number>;

const ID_HEADER = "[^:\\n]*(?:request-?id|correlation|trace|idempotency)[^:\\n]*";
const ECHOING_HEADER = "[^:\\n]*(?:request-?id|correlation|trace|idempotency|location|asyncoperation)[^:\\n]*|link";
/** The path's last segment names the object, and an id header names the very call. */
const WEIGHT = { lastSegment: 3, idHeader: 10, token: 10, noun: 2, listed: 0.5 };

const ODDITY: Record<number, Record<string, number>> = {
  200: { DELETE: 0.1 },
  201: { GET: 6, HEAD: 6, DELETE: 6, PATCH: 1 },
  202: { GET: 1, HEAD: 3 },
  204: { GET: 5, POST: 0.1 },
  304: { POST: 6, PUT: 6, PATCH: 6, DELETE: 6 },
  400: { GET: 0.4 },
  404: { POST: 0.5, PUT: 0.4, PATCH: 0.2 },
  409: { GET: 2 },
  412: { GET: 2 },
  422: { GET: 2, DELETE: 0.5 },
};

const MOST_KEYS = 8;
/** What a request for a token and its answer have in common, whatever the endpoint is called. */
const TOKEN = "/token";
const TOKEN_KEY = /^(?:(?:access|id|auth|client|session)_?token|token_?type|jwt|error_description)$/i;
const SESSION_PATH = /\/(?:auth|sessions?|tokens|access_?tokens?|ticket)\/?$/i;

/** The same for `security-groups` and `securityGroup`, and unlike any value. */
const nounOf = remembered((name: string): string => `/${name.toLowerCase().replace(/[-_]|(?:ie)?s$|y$/g, "")}`);

function oddityOf({ method = "" }: Draft, response: Draft): number {
  const byStatus = ODDITY[response.status ?? 0]?.[method] ?? 0;
  if (method === "HEAD") return byStatus + (response.hasBody ? 6 : 0);
  return byStatus + (method === "GET" && response.status === 200 && !response.hasBody ? 0.5 : 0);
}

function askedValues({ method, url = "", operation }: Draft, message: HttpMessage): Weights {
  const { path, query } = splitUrl(url);
  const values: Weights = new Map();
  visitValues(message.body.tree, (value) => values.set(value, 1));
  for (const value of queryValues(query)) values.set(value, 1);
  const segments = pathValues(path);
  for (const [index, segment] of segments.entries()) {
    values.set(segment, index === segments.length - 1 ? WEIGHT.lastSegment : 1);
  }
  if (segments.length > 0) values.set(nounOf(segments[segments.length - 1]), WEIGHT.noun);
  const asksForToken = isSignIn(url) || (method === "POST" && SESSION_PATH.test(path));
  if (asksForToken || child(message.body.tree, "grant_type")) values.set(TOKEN, WEIGHT.token);
  if (operation) values.set(`${operation.name.toLowerCase()}response`, WEIGHT.lastSegment);
  for (const value of headerValues(message, ID_HEADER)) values.set(value.toLowerCase(), WEIGHT.idHeader);
  return values;
}

/** A list holds the ids of many objects, so what stands in its items counts for less. */
function answeredValues(message: HttpMessage): Weights {
  const values: Weights = new Map();
  const raise = (value: string, weight: number): void => {
    if (weight > (values.get(value) ?? 0)) values.set(value, weight);
  };
  const add = (value: string, weight: number): void => {
    raise(value, weight);
    if (isCompound(value)) for (const part of partsOf(value)) raise(part, weight);
  };
  const { tree, format, text } = message.body;
  visitValues(tree, (value, _, listed) => add(value, listed ? WEIGHT.listed : 1));
  // What is no object with an id is often named like the end of the path: `{ "rules": [] }`.
  for (const holder of [tree, child(tree, "data")]) {
    if (!holder || child(holder, "id")) continue;
    for (const { key } of holder.children.slice(0, MOST_KEYS)) if (key) raise(nounOf(key), 1);
  }
  const holders = [tree, child(tree, "data"), child(tree, "auth")];
  if (holders.some((it) => !child(it, "id") && it?.children.some(({ key }) => TOKEN_KEY.test(key)))) raise(TOKEN, 1);
  if (format === "xml" && tree) add(tree.children[0].key.toLowerCase(), 1);
  if (format === "text") add(text.slice(0, 2000).toLowerCase(), 1);
  for (const value of headerValues(message, ECHOING_HEADER)) add(value.toLowerCase(), 1);
  return values;
}

export class Affinities {
  private asked = new Map<Draft, Weights>();

  constructor(private readonly messageOf: (draft: Draft) => HttpMessage) {}

  /** A value that many of the requests share tells little, so each counts by its rarity among them. */
  of(requests: readonly Draft[], response: Draft): Affinity[] {
    const known = this.asked;
    const holders = new Map<string, number>();
    this.asked = new Map();
    const asked = requests.map((request) => {
      const values = known.get(request) ?? askedValues(request, this.messageOf(request));
      this.asked.set(request, values);
      for (const value of values.keys()) holders.set(value, (holders.get(value) ?? 0) + 1);
      return values;
    });

    const answered = answeredValues(this.messageOf(response));
    return requests.map((request, index) => {
      let echoed = 0;
      let total = 1;
      asked[index].forEach((weight, value) => {
        const count = holders.get(value) ?? 1;
        if (count === requests.length) return;
        total += weight / count;
        echoed += (weight / count) * (answered.get(value) ?? 0);
      });
      return { echo: echoed / total, oddity: oddityOf(request, response) };
    });
  }
}
