import { remembered } from "../../base/once";
import { wordsOf } from "../../text/words";
import { unescapeJsonText } from "../values/escapes";
import type { Exchange } from "./exchange";
import { lastSegment, withoutQuery } from "./url";

type Intent = Exchange["intent"];

export interface Operation {
  name: string;
  /** Where the protocol tells it better than the name does. */
  intent?: Intent;
}

const ACTION_HEADER = /^(?:x[-_]amz[-_]target|x[-_](?:tc|acs)[-_]action|soapaction): *"?(?:\S*[./#])?(\w+)/im;
const ACTION_PARAMETER = /(?:^|[?&])(?:Action|command)=(\w+)(?:&|\s*$)/;
const RPC_METHOD = /"method"\s*:\s*"([\w./-]+)"/;
const GRAPHQL_QUERY = /"query"\s*:\s*"((?:[^"\\]|\\.){1,2000})/;
const GRAPHQL_HEAD = /^\s*(?:(query|mutation|subscription)\b\s*(\w*)[^{]*)?\{\s*(?:\w+\s*:\s*)?(\w+)/;

const VERBS: [Intent, RegExp][] = [
  [
    "read",
    /^(?:get|list|describe|desc|head|read|search|query|lookup|find|fetch|show|scan|select|count|check|test|access|mget)$/,
  ],
  ["create", /^(?:create|add|insert|new|run|register|allocate|import|request|deploy|provision)$/],
  ["delete", /^(?:delete|remove|destroy|drop|terminate|deregister|release|purge)$/],
  ["other", /^(?:assume|login|logout|signin|authenticate|validate|oauth|oauth2)$/],
];

/** The name of a call whose path does not tell what it does. */
export function operationOf(url: string, headers: string, body: string): Operation | undefined {
  const name = ACTION_HEADER.exec(headers)?.[1] ?? ACTION_PARAMETER.exec(url)?.[1];
  if (name) return { name };
  if (body === "") return undefined;
  if (!body.trimStart().startsWith("{")) return named(ACTION_PARAMETER.exec(body)?.[1]);
  if (body.includes('"jsonrpc"')) return named(RPC_METHOD.exec(body)?.[1]);
  return graphqlOperation(body);
}

function named(name: string | undefined): Operation | undefined {
  return name ? { name } : undefined;
}

function graphqlOperation(body: string): Operation | undefined {
  const query = GRAPHQL_QUERY.exec(body)?.[1];
  const head = query && GRAPHQL_HEAD.exec(unescapeJsonText(query));
  if (!head) return undefined;
  const [, kind, name, field] = head;
  const intent = kind === "mutation" ? intentOfWords(wordsOf(field), ["create", "delete"]) : "read";
  return { name: name || field, intent: intent ?? "update" };
}

function intentOfWords(words: string[], among?: Intent[]): Intent | undefined {
  for (const word of words) {
    const intent = VERBS.find(([, verbs]) => verbs.test(word))?.[0];
    if (intent && (!among || among.includes(intent))) return intent;
  }
  return undefined;
}

const intentOfName = remembered((name: string): Intent => {
  // In `host.get` the verb comes last, and in `BatchGetItem` second.
  const words = wordsOf(name.slice(name.lastIndexOf(".") + 1));
  return intentOfWords(words.slice(0, /^(?:batch|admin)$/.test(words[0]) ? 2 : 1)) ?? "update";
});

/** Whether the URL is one at which a client gets its token. */
export function isSignIn(url: string): boolean {
  return /\/(?:oauth2?|login|signin|authenticate)\b|\/token$/i.test(withoutQuery(url));
}

function intentOfPost(url: string): Intent {
  const segment = lastSegment(url);
  const customVerb = /:([a-z][A-Za-z]+)$/.exec(segment)?.[1];
  if (customVerb) return intentOfName(customVerb);
  if (isSignIn(url)) return "other";
  const words = wordsOf(segment);
  // Collections are often named like verbs (`/check`, `/release`), so only these count.
  if (
    /^(?:get|list|describe)[A-Z]|\.(?:get|list|info|search)$|^shared[kK]eys$|^_?(?:search|query|lookup|mget|count)\b/.test(
      segment,
    )
  )
    return "read";
  if (/^(?:validate|verify|check[-_]?name\w*)$/i.test(segment)) return "other";
  if (words.length === 1 && /^(?:delete|remove|destroy)$/.test(words[0])) return "delete";
  return /^(?:update|set|edit|modify|enable|disable|start|stop|resize|attach|detach)$/.test(words[0])
    ? "update"
    : "create";
}

export function intentOf(method: string, url: string, operation: Operation | undefined, status: number | null): Intent {
  if (operation) return operation.intent ?? intentOfName(operation.name);
  if (method === "GET" || method === "HEAD" || method === "LIST") return "read";
  if (method === "DELETE") return "delete";
  if (method === "PUT") return status === 201 ? "create" : "update";
  if (method === "PATCH") return "update";
  return method === "POST" ? intentOfPost(url) : "other";
}
