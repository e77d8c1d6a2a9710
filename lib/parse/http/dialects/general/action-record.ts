import type { Dialect, Piece } from "../../dialect";
import { endOfJson } from "../../text";
import { withHost } from "../../url";

// One record for a whole call, with the name of an action and both bodies but no method, path or status.
const ACTION =
  /(?:\[|\b(?:[Aa]ction|[Aa][Pp][Ii]|[Oo]peration)["']?[:= ] ?["']?)([A-Z][a-z]+(?:[A-Z\d][A-Za-z\d]*)?)\b/;
const REQUEST = /\breq(?:uest)?(?: ?body)? ?[:=]? ?\[?(?=\{)/i;
const RESPONSE = /\bresp(?:onse)?(?: ?body)? ?[:=]? ?\[?(?=[{<])/i;
const NAMES_CALL = /\b(?:GET|POST|PUT|PATCH|DELETE)\b|:\/\//;
const HOST = /\bhost[:= ] ?\[?([\w.-]+)/i;
const NO_ANSWER = /; error:/;
const COST = /,cost \S+$/;
const HEAD_CHARS = 200;
const GAP_CHARS = 300;
const ASSUMED = "The log gives an action and its bodies, so POST / and the status 200 are assumed.";

function readCall(text: string): Piece[] | undefined {
  const label = REQUEST.exec(text.slice(0, HEAD_CHARS));
  const head = label ? text.slice(0, label.index) : "";
  const operation = ACTION.exec(head)?.[1];
  if (!label || !operation || NAMES_CALL.test(head)) return undefined;
  const from = label.index + label[0].length;
  const to = endOfJson(text, from);
  if (to < 0) return undefined;

  const after = text.slice(to, to + GAP_CHARS);
  const answer = RESPONSE.exec(after);
  const url = withHost("/", HOST.exec(head + after.slice(0, answer?.index))?.[1]);
  const request: Piece = { side: "request", method: "POST", url, operation, body: text.slice(from, to) };
  if (!answer) return NO_ANSWER.test(after) ? [request] : undefined;
  const rest = text.slice(to + answer.index + answer[0].length);
  const end = rest.startsWith("{") ? endOfJson(rest, 0) : -1;
  const body = end < 0 ? rest.replace(COST, "") : rest.slice(0, end);
  return [request, { side: "response", status: 200, body, sameRecord: true }];
}

/** Tencent Cloud's transport, which sees every attempt: `[Action], request: {…}, (host [h], …); response:{…}`. */
export const tencent: Dialect = {
  id: "tencent",
  detail: "dump",
  assumed: ASSUMED,
  read: ({ message: { text } }) => (text.slice(0, 60).includes("tencentcloud-sdk-go: ") ? readCall(text) : undefined),
};

/** The same in any words, as a resource's own code writes it: `api[Action] success, request body […], response body […]`. */
export const actionRecord: Dialect = {
  id: "action-record",
  detail: "summary",
  assumed: ASSUMED,
  secondHand: true,
  read: ({ kind, message }) => (kind === "log" ? readCall(message.text) : undefined),
};
