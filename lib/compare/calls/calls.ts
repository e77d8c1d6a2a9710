import type { Steps } from "../../base/steps";
import type { Exchange } from "../../parse/http/exchange";
import { isIdSegment } from "../../parse/http/url";
import { unescapeUrlText } from "../../parse/values/escapes";
import { PLACEHOLDER } from "../../text/placeholders";
import { type Blanks, withoutMoments } from "../values/blanks";
import { digestOf } from "../values/digest";
import { type Forms, formsUnder, printOf } from "../values/fields";
import { type Part, requestParts, responsePart } from "./messages";
import type { Objects } from "./objects";

/** One question to an API, with the answer that it got in the end. Retries and polls are no calls of their own. */
export interface Call {
  exchange: Exchange;
  /** With `{id}` for each segment that names an object. */
  path: string;
  endpoint: string;
  /** These are equal where two calls do not differ in that respect. */
  resource: string | undefined;
  request: string;
  response: string;
  /** The names and ids in the request. */
  subject: string;
  /** Of a read: how many writes to its object came before it. */
  stage: number;
  /** It repeats a read, and only its resource tells that a write lay between. The other side may not tell that. */
  isUnsure: boolean;
}

/** How one side's values are put for comparison. */
export interface CallForms {
  request: Forms;
  response: Forms;
  mayBeEqual: Blanks["mayBeEqual"];
}

const EXACT: Forms = { key: (key) => key, value: withoutMoments };
const SUBJECT_KEY = /(?:name|id|path)$/i;

export function callForms(blanks: Blanks, { addressed }: Objects): CallForms {
  const key = (name: string): string => blanks.text(name);
  return {
    // A request's other ids were chosen by someone, like the id of an image or a role.
    request: {
      key,
      value: (text, role) => blanks.value(text, role, role === "id" && addressed.has(text.toLowerCase())),
    },
    response: { key, value: (text, role) => blanks.value(text, role, true) },
    mayBeEqual: blanks.mayBeEqual,
  };
}

export function isWrite({ intent }: Exchange): boolean {
  return intent !== "read" && intent !== "other";
}

/** `names` are the segments of either side that name an object. */
export function* callsOf(
  exchanges: readonly Exchange[],
  forms: CallForms,
  names: ReadonlySet<string>,
): Steps<undefined, Call[]> {
  const calls: Call[] = [];
  for (const { exchange, stage, isUnsure } of yield* lastAttempts(exchanges)) {
    const { method, operation = "", resource, status } = exchange;
    const path = templateOf(exchange.path, names);
    const request = requestParts(exchange, forms.request);
    calls.push({
      exchange,
      path,
      endpoint: `${method} ${path} ${operation}`,
      resource: resource && forms.request.key(resource.address),
      request: digestOfParts(request),
      response: `${status} ${digestOfParts([responsePart(exchange, forms.response)])}`,
      subject: digestOf(`${request.flatMap(({ field }) => (field ? formsUnder(field, SUBJECT_KEY) : [])).sort()}`),
      stage,
      isUnsure,
    });
    yield;
  }
  return calls;
}

type Attempt = Pick<Call, "exchange" | "stage" | "isUnsure">;

/** The last of each series of retries, and of the equal reads between two writes. */
function* lastAttempts(exchanges: readonly Exchange[]): Steps<undefined, Attempt[]> {
  const attempts = new Map<string, Attempt>();
  const asked = new Map<string, number>();
  const writes = new Map<string, number>();
  for (const exchange of exchanges) {
    const { method, host, path, operation, series, index, resource } = exchange;
    // Where the path names no object, as in most of AWS, only the resource does.
    const object = operation ? resource?.address : host + path;
    const stage = stageOf(object, !operation, writes);
    if (isWrite(exchange)) {
      const key = `${series?.first ?? index}`;
      if (object !== undefined && !attempts.has(key)) writes.set(object, (writes.get(object) ?? 0) + 1);
      attempts.set(key, { exchange, stage: 0, isUnsure: false });
    } else {
      const question = `${method} ${operation} ${digestOfParts(requestParts(exchange, EXACT))}`;
      if (!asked.has(question)) asked.set(question, stage);
      const isUnsure = operation !== undefined && asked.get(question) !== stage;
      attempts.set(`${question} ${stage}`, { exchange, stage, isUnsure });
    }
    yield;
  }
  return [...attempts.values()];
}

/** A write to a collection counts once, since parallel creates finish in any order. */
function stageOf(object: string | undefined, isPath: boolean, writes: ReadonlyMap<string, number>): number {
  if (object === undefined) return 0;
  const collection = object.replace(/\/[^/]+\/?$/, "");
  const isCreated = isPath && (writes.has(collection) || writes.has(`${collection}/`));
  const count = writes.get(object) ?? 0;
  const isCollection = isPath && !isIdSegment(object.slice(collection.length + 1));
  return (isCollection ? Math.min(count, 1) : count) + Number(isCreated);
}

function digestOfParts(parts: readonly Part[]): string {
  return digestOf(parts.map(({ field }) => (field ? printOf(field) : "")).join());
}

function templateOf(path: string, names: ReadonlySet<string>): string {
  const segments = path.split("/").map((segment) => {
    // Google's custom methods follow the id: `/topics/a:setIamPolicy`.
    const verb = /:[a-z]+(?:[A-Z][a-z]+)*$/.exec(segment)?.[0] ?? "";
    const text = unescapeUrlText(segment.slice(0, segment.length - verb.length));
    const isId = text !== "" && (isIdSegment(text) || text.search(PLACEHOLDER) >= 0 || names.has(text.toLowerCase()));
    return isId ? `{id}${verb}` : segment;
  });
  return segments.join("/");
}
