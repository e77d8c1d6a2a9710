import type { Piece, Side } from "../dialect";
import { headerLines, headersOfValue, looksLikeHeaderName } from "../header-text";
import { withHost } from "../url";
import { METHOD, readPhrase, sideNamedIn } from "./phrase";
import { type Entry, idAmongFields, type Role, roleOf } from "./roles";

/** A resource's own attributes can be named `method`, `url` and `status` too, so the message has to speak of a call. */
const OF_A_CALL = /req|resp|http|api|call|round ?trip|receiv|rest\b|status|^\W*$/i;
/** With a method, a URL and a status, any message will do but one about a resource. */
const OF_A_RESOURCE = /\b(?:creat|updat|delet|read|sav|set|configur|plan|import|found|load|valid|expand|flatten)/i;
const NO_BODY = /^(?:<nil>|null|<none>|<empty>)$/;

const START_LINE = /^(?:[A-Z]{3,7} \S*\/\S*|[1-5]\d\d [A-Z][A-Za-z ]+)$/;

type Found = [Role, Entry][];

function valuesOf(found: Found, part: Role["part"]): string[] {
  const all = found.filter(({ 0: role }) => role.part === part);
  const plain = all.filter(({ 0: role }) => !role.prefixed);
  return (plain.length > 0 ? plain : all).map(({ 1: entry }) => entry.value.text);
}

function urlOf(found: Found): string | undefined {
  const targets = valuesOf(found, "url").filter((text) => /^\S*\/\S*$/.test(text));
  const absolute = targets.find((text) => text.includes("://"));
  const path = targets.find((text) => !text.includes("://"));
  // Beside a path that it does not hold, a URL is the API's base.
  const isBase = absolute && path && !absolute.includes(path.split("?")[0]);
  const url = absolute && !isBase ? absolute : path && withHost(path, absolute ?? valuesOf(found, "host")[0]);
  const query = valuesOf(found, "query").find((text) => /^[^\s=]+=\S*$/.test(text));
  return url && query && !url.includes("?") ? `${url}?${query}` : url;
}

/** The headers and body of one side. Those that name no side belong to `plain`. */
function contentOf(found: Found, side: Side, plain: Side): Piece {
  const piece: Piece = { side };
  for (const [role, { key, value }] of found) {
    if ((role.side ?? plain) !== side) continue;
    if (role.part === "body" && !piece.body && isBody(key, value.text)) {
      piece.body = NO_BODY.test(value.text) ? "" : value.text;
    }
    if (role.part === "headers") piece.headers = (piece.headers ?? "") + headersOfValue(value.text);
    if (role.part === "header") {
      piece.headers = (piece.headers ?? "") + headerLines(key.replace(/^.*headers?[._]/i, ""), value.text);
    }
  }
  return piece;
}

function isBody(key: string, text: string): boolean {
  return /body|payload/i.test(key) || /^\s*(?:[{[<]|$)/.test(text);
}

function findRoles(entries: readonly Entry[]): Found {
  return entries.flatMap((entry): Found => {
    const isHeader = /^[A-Z].*-/.test(entry.key) && looksLikeHeaderName(entry.key);
    const role = isHeader ? { part: "header" as const, side: undefined } : roleOf(entry.key);
    return role ? [[role, entry]] : [];
  });
}

function readCall(found: Found, message: string): Piece {
  // `request="PUT /a"` and `response="200 OK"` go on with the message.
  const worded = found.filter(([role, { value }]) => role.side && role.part === "body" && START_LINE.test(value.text));
  const words = [message, ...worded.map(([, { value }]) => value.text)];
  const said = readPhrase(words.map((text) => text.slice(0, 2000).split(/[{\n]/, 1)[0]).join(" "));
  const method = valuesOf(found, "method").find((text) => /^[a-z]+$/i.test(text) && METHOD.test(text.toUpperCase()));
  const status = valuesOf(found, "status").find((text) => /^[1-5]\d\d(?: |$)/.test(text));
  return {
    ...said,
    method: method?.toUpperCase() ?? said.method,
    url: urlOf(found) ?? said.url,
    status: status ? Number.parseInt(status, 10) : said.status,
  };
}

/** Reads a call from fields whose names tell what they hold, with the message's help. */
export function readEntries(entries: readonly Entry[], message: string): Piece[] | undefined {
  const found = findRoles(entries);
  const call = { ...readCall(found, message), ...idOf(entries) };
  const { method, url, status, id, wording } = call;
  const ofACall =
    OF_A_CALL.test(message) || METHOD.test(message) || START_LINE.test(message) || found.some(([role]) => role.side);
  if (status !== undefined) {
    const isPlain = found.every(([role]) => !role.prefixed);
    if (!ofACall && !(method && url && isPlain && !OF_A_RESOURCE.test(message))) return undefined;
    const response = { ...call, ...contentOf(found, "response", "response") };
    const request = contentOf(found, "request", "response");
    const whole = method && url && (request.body !== undefined || request.headers) && !call.complaint;
    return whole
      ? [
          { ...request, method, url, id, wording },
          { ...response, sameRecord: true },
        ]
      : [response];
  }
  const named = sideNamedIn(message);
  if (method && url && named !== "response") {
    // What a logger calls the `data` of a GET went in its query.
    const sent =
      method === "GET" ? found.filter(([role, { key }]) => role.part !== "body" || /body|payload/i.test(key)) : found;
    return call.complaint ? undefined : [{ ...call, ...contentOf(sent, "request", "request") }];
  }
  const side = found.find(([role]) => role.side)?.[0].side ?? named;
  const content = side && contentOf(found, side, side);
  return content && (content.body !== undefined || content.headers) ? [{ ...content, id, wording }] : undefined;
}

function idOf(entries: readonly Entry[]): Piece {
  const id = idAmongFields(entries);
  return id ? { id } : {};
}
