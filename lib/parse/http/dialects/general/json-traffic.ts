import { decodeJson } from "../../../values/json";
import { child, type Tree } from "../../../values/tree";
import type { Dialect, Piece } from "../../dialect";
import { headersOfTree } from "../../header-text";

// A whole exchange as one JSON object, such as AzAPI's `Live traffic`.
const OBJECT = /^(?![^{]*(?:body|payload))[^{\n]{0,80}(?=\{\s*"(?:request|response)"\s*:\s*\{)/i;

function contentOf(half: Tree | undefined, json: string): Piece {
  const body = child(half, "body");
  return {
    headers: headersOfTree(child(half, "headers")),
    body: body && (body.children.length > 0 ? json.slice(body.from, body.to) : body.text),
  };
}

export const jsonTraffic: Dialect = {
  id: "json-traffic",
  detail: "dump",
  read({ kind, message: { text } }) {
    const prefix = kind === "log" ? OBJECT.exec(text.slice(0, 200)) : null;
    if (!prefix) return undefined;
    const json = text.slice(prefix[0].length);
    const tree = decodeJson(json);
    const [request, response] = [child(tree, "request"), child(tree, "response")];
    const method = child(request, "method")?.text;
    const url = child(request, "url")?.text;
    if (!method || !url) return undefined;
    const sent: Piece = { side: "request", method, url, ...contentOf(request, json) };
    // With no answer the status is 0, and the body is the error.
    const status = Number.parseInt((child(response, "statusCode") ?? child(response, "status"))?.text ?? "", 10);
    return status ? [sent, { side: "response", status, sameRecord: true, ...contentOf(response, json) }] : [sent];
  },
};
