import type { Exchange } from "../../parse/http/exchange";

/** A segment with a digit is taken for an id, unless it is a version (`v1beta2`, `2013-04-01`) or a word like `oauth2`. */
const FIXED_SEGMENT = /^(?:v\d[a-z\d.]{0,10}|\d{4}-\d\d-\d\d|[a-z]+\d[a-z]*|\D*)$/i;
const LONGEST_PATH = 300;

/** What calls of one kind have in common: `GET api.example.com/v1/things/{id}`. */
export function endpointOf(call: Pick<Exchange, "method" | "host" | "path" | "operation">): string {
  if (call.operation) return `${call.operation} ${call.host}`.trim();
  const segments = call.path.slice(0, LONGEST_PATH).split("/");
  return `${call.method} ${call.host}${segments.map((it) => (FIXED_SEGMENT.test(it) ? it : "{id}")).join("/")}`;
}
