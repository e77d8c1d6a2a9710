// The redacted traffic as a mock of the API.
import { groupBy } from "../../base/group";
import type { HttpMessage } from "../../parse/http/exchange";
import { operationOf } from "../../parse/http/operation";
import { decodeForm, decodeQuery } from "../../parse/values/form";
import { decodeWholeJson } from "../../parse/values/json";
import type { Tree } from "../../parse/values/tree";
import { callName, flawOf, type RecordedCall } from "../calls";
import { fits, fitsButForWords } from "./fits";
import { hostKey, redirectUrls } from "./loopback";
import type { Answer, Asked } from "./messages";
import { signInAnswer } from "./sign-in";

export interface Miss {
  request: string;
  /** The recorded request that is most like it. */
  nearest: string | null;
  /** How the two differ, or why the recorded answer is of no use. */
  reason: string;
  count: number;
}

/** A query's or a body's values, each under its path without positions, in sorted order. */
type Parameters = [key: string, value: string][];

type Likeness = (recorded: string, actual: string) => boolean;

interface Entry {
  call: RecordedCall;
  isUsed: boolean;
  /** Undefined where the log does not show it whole. */
  body?: Parameters;
  query: Parameters;
  operation: string | undefined;
}

/** These differ from one sending of a request to the next. */
const VOLATILE =
  /(?:^|[._-])(?:timestamp|nonce|signature\w*|(?:client|request|idempotency)_?(?:token|id|key)|amz-\w+)$/i;
/** They describe the bytes as they were before redaction, or the connection. */
const STALE_HEADER =
  /^(?:content-(?:length|encoding|md5)|transfer-encoding|connection|keep-alive|trailer|upgrade|alt-svc)$|crc32|checksum/;
const DIFFERENCES_NAMED = 3;
const VALUE_CHARS = 80;

export class Recording {
  answered = 0;
  private readonly missed = new Map<string, Miss>();
  private readonly byPath: Map<string, RecordedCall[]>;
  private readonly entries = new Map<RecordedCall, Entry>();
  private readonly hosts: Set<string>;

  constructor(private readonly calls: readonly RecordedCall[]) {
    this.byPath = groupBy(calls, ({ method, path }) => `${method} ${pathKey(path)}`);
    this.hosts = new Set(calls.map(({ host }) => hostKey(host)));
  }

  get misses(): Miss[] {
    return [...this.missed.values()];
  }

  /** Equal requests get their recorded answers in turn, and then the last one again. */
  answer(asked: Asked): Answer | Miss {
    const operation = operationOf(`?${asked.query}`, asked.headers, asked.body)?.name;
    const request = {
      ...asked,
      operation,
      parameters: { query: parametersOf(decodeQuery(asked.query)), body: bodyParameters(asked.body) },
    };
    const matching = (calls: readonly RecordedCall[], isLike: Likeness): Entry[] =>
      calls
        .filter(({ path }) => isLike(pathKey(path), pathKey(asked.path)))
        .map((call) => this.entryOf(call))
        .filter((entry) => this.differences(entry, request, isLike).length === 0);
    let found = matching(this.byPath.get(`${asked.method} ${pathKey(asked.path)}`) ?? [], fits);
    if (found.length === 0) found = matching(this.calls, fits);
    if (found.length === 0) found = matching(this.calls, fitsButForWords);

    const usable = found.filter(({ call }) => !flawOf(call));
    const own = usable.some(({ call }) => call.isOfPlan) ? usable.filter(({ call }) => call.isOfPlan) : usable;
    const entry = own.find(({ isUsed }) => !isUsed) ?? own.at(-1);
    if (!entry) return signInAnswer(asked) ?? this.miss(request, found[0]);
    entry.isUsed = true;
    this.answered++;
    return answerOf(entry.call.status, entry.call.messages().response);
  }

  private entryOf(call: RecordedCall): Entry {
    let entry = this.entries.get(call);
    if (!entry) {
      const { headerText, body } = call.messages().request;
      entry = {
        call,
        isUsed: false,
        query: parametersOf(decodeQuery(call.query)),
        body: body.state === "whole" ? bodyParameters(body.text) : undefined,
        // Not the call's own, which a logger may have added: this one must be on the wire.
        operation: operationOf(`?${call.query}`, headerText, body.text)?.name,
      };
      this.entries.set(call, entry);
    }
    return entry;
  }

  private differences({ call, query, body, operation }: Entry, asked: Request, isLike: Likeness = fits): string[] {
    // Where the log has one host and the provider asks another, its address came from the reporter's environment.
    const isSameHost =
      call.host === "" ||
      isLike(hostKey(call.host), hostKey(asked.host)) ||
      (this.hosts.size === 1 && hostKey(asked.host) !== "localhost");
    return [
      ...(call.method === asked.method ? [] : ["the method"]),
      ...(isSameHost ? [] : ["the host"]),
      ...(isLike(pathKey(call.path), pathKey(asked.path)) ? [] : ["the path"]),
      ...(operation === undefined || operation === asked.operation ? [] : ["the operation"]),
      ...unmatched(query, asked.parameters.query, isLike),
      ...(body ? unmatched(body, asked.parameters.body, isLike) : []),
    ];
  }

  private miss(asked: Request, flawed: Entry | undefined): Miss {
    const key = JSON.stringify([callName(asked), asked.parameters.body]);
    const miss = this.missed.get(key) ?? { request: callName(asked), ...this.explain(asked, flawed), count: 0 };
    this.missed.set(key, miss);
    miss.count++;
    return miss;
  }

  private explain(asked: Request, flawed: Entry | undefined): Pick<Miss, "nearest" | "reason"> {
    if (flawed) return { nearest: callName(flawed.call), reason: `Its answer ${flawOf(flawed.call)}.` };
    const words = new Set(wordsIn(callName(asked)));
    const likeness = (call: RecordedCall): number => {
      const own = wordsIn(callName(call));
      return own.filter((word) => words.has(word)).length / new Set([...own, ...words]).size;
    };
    const best = this.calls.reduce((most, call) => Math.max(most, likeness(call)), 0);
    const [nearest] = this.calls
      .filter((call) => likeness(call) === best)
      .map((call) => ({ call, differences: this.differences(this.entryOf(call), asked) }))
      .sort((a, b) => a.differences.length - b.differences.length);
    if (!nearest) return { nearest: null, reason: "The log has no requests." };
    return {
      nearest: callName(nearest.call),
      reason: `They differ in ${nearest.differences.slice(0, DIFFERENCES_NAMED).join("; ")}.`,
    };
  }
}

interface Request extends Asked {
  operation: string | undefined;
  parameters: { query: Parameters; body: Parameters };
}

function wordsIn(name: string): string[] {
  return [...new Set(name.split(/[\s/?&=()]+/))];
}

/** Escapes are undone, since a logger may have done so. */
function pathKey(path: string): string {
  return path.replace(/%([0-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))) || "/";
}

function bodyParameters(body: string): Parameters {
  const text = body.trim();
  const tree = decodeWholeJson(text) ?? decodeForm(text);
  if (tree) return parametersOf(tree);
  return text === "" ? [] : [["body", text.replace(/\s+/g, " ")]];
}

/** Positions are dropped: a set is sent in the order of its values, which redaction changes. */
function parametersOf(tree: Tree): Parameters {
  const flatten = ({ kind, key, text, children }: Tree, above: string): Parameters => {
    const path = [above, key.replace(/\.\d+(?=\.|$)/g, "")].filter(Boolean).join(".");
    if (kind === "object" || kind === "array") return children.flatMap((child) => flatten(child, path));
    return VOLATILE.test(path) ? [] : [[path, redirectUrls(text, "localhost")]];
  };
  return flatten(tree, "");
}

/** What one side has and the other lacks, in words. */
function unmatched(recorded: Parameters, asked: Parameters, isLike: Likeness): string[] {
  const left = [...asked];
  const take =
    (isMatch: Likeness) =>
    ([key, expected]: Parameters[number]): boolean => {
      const index = left.findIndex(([name, value]) => name === key && isMatch(expected, value));
      if (index >= 0) left.splice(index, 1);
      return index < 0;
    };
  const lacking = recorded.filter(take((expected, value) => value === expected)).filter(take(isLike));
  const spell = ([key, value]: Parameters[number]): string => `${key}=${value.slice(0, VALUE_CHARS)}`;
  return [...left.map((it) => `${spell(it)}, which is new`), ...lacking.map((it) => `${spell(it)}, which is gone`)];
}

export function answerOf(status: number | null, response: HttpMessage | undefined): Answer {
  const headers = (response?.headers ?? [])
    .filter(({ name }) => !STALE_HEADER.test(name))
    .map(({ name, value }): [string, string] => [name, value]);
  const { text = "", format } = response?.body ?? {};
  if (format === "json" && !headers.some(([name]) => name === "content-type"))
    headers.push(["content-type", "application/json"]);
  return { status: status ?? 0, headers, body: text };
}
