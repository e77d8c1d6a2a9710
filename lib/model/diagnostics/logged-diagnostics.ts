import { fieldText, type LogRecord } from "../../parse/log/record";
import { resourceTypeOf } from "../../parse/log/resource-type";
import { vertexAddress } from "../../parse/plan/address";
import { detach, type Place } from "../../source/source";
import { type Mention, splitSummary, unbundle } from "./diagnostics";

const VERTEX_ERROR = /^vertex "(.{1,1000}?)" error: /;
/** Up to 0.13. Most such lines tell of no failure: "early exit" is how a node is skipped. */
const EVAL_ERROR =
  /^\S*:? ?eval: \*terraform\.Eval(?:ApplyPost|Refresh|Diff|ReadData\w*|ConfigProvider|ImportState\w*|Check\w+), err: (?!early exit)/;
/** Some versions write no record at ERROR, and tell of an error only in passing. */
const IN_PASSING =
  /^vertex "(.{1,1000}?)": dynamic subgraph encountered errors: |^(\S.{0,1000}?): apply errored, but [^:]{1,100}: /;
const SEVERAL = /^\d+ (?:problems|errors? occurred):\s+[-*] /;

/** The errors that a record of core at DEBUG or TRACE tells of. */
export function mentionsInPassing(record: LogRecord, input: number): Mention[] {
  const { text } = record.message;
  const head = text.includes(" errore") || text.includes(" errors: ") ? IN_PASSING.exec(text) : null;
  if (!head) return [];
  const said = [text.slice(head[0].length), fieldsAsText(record)].filter(Boolean).join(": ");
  const vertex = detach(head[1] ?? head[2]);
  const errors = SEVERAL.test(said) ? said.replace(SEVERAL, "").split(/\n\s*[-*] /) : [said];
  return errors.map((error) => ({
    teller: "aside",
    severity: "error",
    ...splitSummary(error),
    address: vertexAddress(vertex),
    ofBlock: vertex.endsWith(")"),
    place: { input, lines: [record.first, record.last] },
  }));
}

/** The diagnostics that a record at WARN or ERROR tells of. */
export function loggedMentions(record: LogRecord, place: Place): Mention[] {
  const { text } = record.message;
  if (text.startsWith("Response contains ")) return returnedByProvider(record, place);
  if (record.provider !== undefined) return [];
  const head = VERTEX_ERROR.exec(text) ?? EVAL_ERROR.exec(text);
  if (!head) return [];
  // What looks like fields is the end of the error's own text.
  const said = [text.slice(head[0].length), fieldsAsText(record)].filter(Boolean).join(": ");
  const address = head[1] === undefined ? undefined : vertexAddress(detach(head[1]));
  return unbundle({
    teller: "graph",
    severity: "error",
    ...splitSummary(said),
    address,
    ofBlock: head[1]?.endsWith("(expand)"),
    place,
  });
}

export function fieldsAsText({ fields }: LogRecord): string {
  return fields
    .filter(({ key }) => !/^(?:@|tf_|timestamp$)/.test(key))
    .map(({ key, value }) => `${key}=${value.text}`)
    .join(" ");
}

function returnedByProvider(record: LogRecord, place: Place): Mention[] {
  const field = (key: string): string | undefined => {
    const text = fieldText(record, key);
    return text && detach(text);
  };
  const summary = field("diagnostic_summary");
  if (!summary) return [];
  const resourceType = resourceTypeOf(record);
  return [
    {
      teller: "provider",
      severity: record.message.text.includes("error") ? "error" : "warning",
      ...splitSummary(summary, field("diagnostic_detail")),
      resourceType: resourceType && detach(resourceType),
      rpcId: field("tf_req_id"),
      rpc: field("tf_rpc"),
      place,
    },
  ];
}
