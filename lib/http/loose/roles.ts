import { remembered } from "../../once";
import type { Side } from "../dialect";

/** What a field of home-made logging holds, to judge by its name. */
export interface Role {
  part: "method" | "url" | "host" | "query" | "status" | "body" | "headers" | "header" | "id";
  side: Side | undefined;
}

export interface Entry {
  key: string;
  value: { text: string };
}

const PARTS: [Role["part"], RegExp][] = [
  ["method", /^(?:method|verb)$/],
  ["url", /^(?:full|target|api)?(?:url|uri|path|endpoint|route)(?:full|path)?$/],
  ["host", /^(?:host|baseurl)$/],
  ["query", /^(?:url|raw)?query(?:string|params)?$/],
  ["status", /^(?:status(?:code)?|code)$/],
  [
    "body",
    /^(?:raw|json)?(?:body|payload|data|content|json)(?:excerpt|preview|snippet|string|json|raw|content|text)?$/,
  ],
  ["headers", /^headers?$/],
];
const PREFIX = /^(?:tf)?(?:http|api|rest|raw)?(?:(request|req)|(response|resp|res))?(?:http)?/;
const ID = /^(?:x|http|api|client)*(?:request|req|trans|transaction|trace|correlation|call)(?:id|num|number)$/;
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
  return part && !key.startsWith("tf_req") ? { part, side } : null;
}

export const roleOf = remembered(judge);

export function idAmongFields(entries: readonly Entry[]): string | undefined {
  return entries.find(({ key }) => roleOf(key)?.part === "id")?.value.text || undefined;
}
