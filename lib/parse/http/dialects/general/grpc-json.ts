import { wordsOf } from "../../../../text/words";
import { decodeJson } from "../../../values/json";
import { child, type Tree } from "../../../values/tree";
import type { Dialect } from "../../dialect";
import { headersOfTree } from "../../header-text";

// A gRPC interceptor that writes each half as JSON, as Yandex Cloud's does:
// `Request  DiskService/Get{"method":"/yandex.cloud.compute.v1.DiskService/Get","payload":{…}}`.
const HEAD = /^(Request|Response) +(?:\w+\/\w+)? ?(?=\{"method":"(\/(?:[\w-]+\.)*(\w+)\/(\w+))")/;

/** The HTTP status that stands for each code of gRPC, by `google.rpc.Code`. */
const STATUSES = new Map([
  ["OK", 200],
  ["INVALID_ARGUMENT", 400],
  ["FAILED_PRECONDITION", 400],
  ["OUT_OF_RANGE", 400],
  ["UNAUTHENTICATED", 401],
  ["PERMISSION_DENIED", 403],
  ["NOT_FOUND", 404],
  ["ALREADY_EXISTS", 409],
  ["ABORTED", 409],
  ["RESOURCE_EXHAUSTED", 429],
  ["CANCELLED", 499],
  ["CANCELED", 499],
  ["UNIMPLEMENTED", 501],
  ["UNAVAILABLE", 503],
  ["DEADLINE_EXCEEDED", 504],
]);

function statusOf(entry: Tree | undefined): number {
  const code = child(entry, "status_code")?.text ?? (child(entry, "error") ? "UNKNOWN" : "OK");
  // Go spells `NOT_FOUND` as `NotFound`.
  return STATUSES.get(wordsOf(code).join("_").toUpperCase()) ?? 500;
}

export const grpcJson: Dialect = {
  id: "grpc-json",
  detail: "dump",
  assumed: "This is a gRPC call. Its messages are shown as JSON, and its code as the HTTP status of the same meaning.",
  read({ message: { text } }) {
    const head = HEAD.exec(text);
    if (!head) return undefined;
    const [{ length }, half, url, service, method] = head;
    const json = text.slice(length);
    const entry = decodeJson(json);
    const content = child(entry, "error") ?? child(entry, "payload");
    const shared = {
      url,
      operation: `${service}.${method}`,
      headers: headersOfTree(child(entry, "header")),
      body: content ? json.slice(content.from, content.to) : "",
    };
    return half === "Request"
      ? [{ side: "request", method: "POST", ...shared }]
      : [{ side: "response", status: statusOf(entry), ...shared }];
  },
};
