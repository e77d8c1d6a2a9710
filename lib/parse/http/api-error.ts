import { oncePer, remembered } from "../../base/once";
import { detach } from "../../source/source";
import { oneLine } from "../../text/format";
import type { KeyPath, Tree } from "../values/tree";
import { type Located, leavesOf, plainKey } from "../values/tree-search";
import type { Body, Exchange } from "./exchange";
import { headerValue } from "./message";

/** What an API said of a failure. */
export interface ApiError {
  code: string | undefined;
  message: string | undefined;
  field: KeyPath | undefined;
}

/** Best first. */
const MESSAGE_KEYS = [
  /^(?:error|status|failure)?(?:message|msg|description|summary|text)s?$|^errmsg$/,
  /^(?:details?|faultstring|errors?|nonfielderrors)$/,
  /^(?:title|reason|cause)$/,
];
const CODE_KEYS = [/^(?:error|err)?code$/, /^(?:type|errortype|reason|error)$/];
const MAX_MESSAGE = 1000;

/** Where an answer with no body gives its reason. */
const MESSAGE_HEADER = "(?:x-)?(?:[a-z]+-)?(?:error-?(?:message|description|reason)|status-reason)|grpc-message";
const CODE_HEADER = "(?:x-)?(?:[a-z]+-)?error-?(?:code|type)";

export function wasRefused({ status }: Exchange): boolean {
  return status !== null && status >= 400;
}

export const apiErrorOf = oncePer(({ response }: Exchange): ApiError => {
  const error = response && errorInBody(response.body);
  const header = (name: string): string | undefined => response && headerValue(response, name);
  const challenge = header("www-authenticate") ?? "";
  const parameter = (name: string): string | undefined =>
    new RegExp(`\\b${name}=\\\\?"([^"\\\\]+)`).exec(challenge)?.[1];
  return {
    code: error?.code ?? parameter("error") ?? header(CODE_HEADER)?.split(":")[0],
    message: error?.message ?? parameter("error_description") ?? header(MESSAGE_HEADER),
    field: error?.field,
  };
});

/** The code and the message in one line, or "". */
export function apiWords(call: Exchange | undefined): string {
  return call ? inWords(apiErrorOf(call)) : "";
}

export function inWords({ code, message }: ApiError): string {
  return code && message && !message.includes(code) ? `${code}: ${message}` : (message ?? code ?? "");
}

export function errorIn(tree: Tree, root: KeyPath = []): ApiError {
  const leaves = leavesOf(tree, root).filter(({ node }) => node.kind === "string" && node.text.trim() !== "");
  const under = (pattern: RegExp): typeof leaves => leaves.filter(({ name }) => pattern.test(plainKey(name)));
  const named = MESSAGE_KEYS.map(under).find((list) => list.length > 0)?.[0];
  // Many APIs list what is wrong with each field under that field's name.
  const message = named ?? leaves.find(({ node }) => node.text.includes(" "));
  // With no message beside it, the `type` of an object in the body is just its type.
  const isCode = ({ node, name, path }: Located): boolean =>
    node !== message?.node &&
    /^[A-Za-z][\w.#]{2,120}$/.test(node.text) &&
    (name !== "type" || message !== undefined || path.length === 1 || /err/i.test(path.join()));
  const code = CODE_KEYS.flatMap(under).find(isCode);
  const subject = message && !named ? `${message.name} ` : "";
  return {
    code: code && detach(code.node.text.replace(/^.*#/, "")),
    message: message && detach(subject + oneLine(message.node.text.slice(0, MAX_MESSAGE))),
    field: (message ?? code)?.path,
  };
}

/** Whether an error's text holds the message of this call's answer. */
export function quotesAnswer(text: string, call: Exchange): boolean {
  const { message = "" } = apiErrorOf(call);
  return message.length >= 8 && quotes(text, message);
}

/** Whether an error's text holds an API's message, however it escapes and wraps it. */
export function quotes(text: string, message: string): boolean {
  return letters(message) !== "" && letters(text).includes(letters(message).slice(0, 300));
}

const letters = remembered((text: string): string =>
  text.replace(/\\(?:u[\da-f]{4}|[nrt])|[^\p{L}\d]/giu, "").toLowerCase(),
);

export function pageTitle(html: string): string | undefined {
  const title = /<(?:title|h1)[^<>]{0,100}>([^<]{1,200})</i.exec(html)?.[1];
  return title?.trim() ? detach(oneLine(title)) : undefined;
}

function errorInBody(body: Body): ApiError | undefined {
  if (body.format === "empty" || body.format === "binary" || body.state === "masked") return undefined;
  if (body.format !== "html" && body.tree) return errorIn(body.tree);
  const message = body.format === "html" ? pageTitle(body.text) : detach(oneLine(body.text.slice(0, MAX_MESSAGE)));
  return { code: undefined, message, field: undefined };
}
