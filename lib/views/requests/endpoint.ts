import type { Exchange } from "../../parse/http/exchange";
import { isIdSegment } from "../../parse/http/url";

const LONGEST_PATH = 300;

/** What calls of one kind have in common: `GET api.example.com/v1/things/{id}`. */
export function endpointOf(call: Pick<Exchange, "method" | "host" | "path" | "operation">): string {
  if (call.operation) return `${call.operation} ${call.host}`.trim();
  const segments = call.path.slice(0, LONGEST_PATH).split("/");
  return `${call.method} ${call.host}${segments.map((it) => (isIdSegment(it) ? "{id}" : it)).join("/")}`;
}
