import { remembered } from "../../../base/once";
import type { Side } from "../dialect";

/** What a field of home-made logging holds, to judge by its name. */
export interface Role {
  part: "method" | "url" | "host" | "query" | "status" | "body" | "headers" | "header" | "id";
  side: Side | undefined;
  /** The name has a prefix that is not known, as in `acme_url`, so another field is believed first. */
  prefixed?: true;
}

export interface Entry {
  key: string;
  value: { text: string };
}

const PARTS: [Role["part"], RegExp][] = [
  ["method", /^(?:method|verb)$/],
  ["url", /^(?:full|target|api)?(?:url|uri|path|endpoint|route|resource|target)(?:full|path)?$/],
  ["host", /^(?:host|baseurl)$/],
  ["query", /^(?:url|raw)?query(?:string|params)?$/],
  ["status", /^(?:status(?:code|text|line)?|code)$/],
  [
    "body",
    /^(?:raw|json)?(?:body|payload|data|content|json)(?:excerpt|preview|snippet|string|json|raw|content|text|sanitized|redacted|masked|truncated)?$/,
  ],
  ["headers", /^headers?$/],
];
const PREFIX = /^(?:tf)?(?:http|api|rest|raw)?(?:(request|req)|(response|resp|res(?!ource)))?(?:http)?/;
const ID =
  /^(?:x|http|api|client)*(?:request|req|trans|transaction|trace|correlation|call)(?:id|num|number|seq)$|^(?:id|rid|seq)$/;
const PREFIXED = /^(?!tf_|@|rpc\.).*[._-](method|url|uri|path|status(?:_?code)?)$/i;
const ONE_HEADER = /(req|res)\w*[._]headers?[._]./i;

function judge(key: string): Role | null {
  const header = ONE_HEADER.exec(key);
  if (header) return { part: "header", side: header[1].toLowerCase() === "req" ? "request" : "response" };
  const name = key.toLowerCase().replace(/[^a-z]/g, "");
  if (ID.test(name)) return { part: "id", side: undefined };
  const [prefix, request, response] = PREFIX.exec(name) as RegExpExecArray;
  const side = (request && "request") || (response && "response") || undefined;
  const rest = name.slice(prefix.length);
  const part = rest === "" && side ? "body" : PARTS.find(([, pattern]) => pattern.test(rest))?.[0];
  if (part) return key.startsWith("tf_req") ? null : { part, side };
  const ending = PREFIXED.exec(key)?.[1];
  const role = ending && judge(ending);
  return role ? { ...role, prefixed: true } : null;
}

export const roleOf = remembered(judge);

export function namesPartOfCall(key: string): boolean {
  const role = roleOf(key);
  return role !== null && role.part !== "id";
}

export function idAmongFields(entries: readonly Entry[]): string | undefined {
  const ids = entries.filter(({ key }) => roleOf(key)?.part === "id");
  // A bare `id` may be the object's.
  return (ids.find(({ key }) => key !== "id") ?? ids[0])?.value.text || undefined;
}
