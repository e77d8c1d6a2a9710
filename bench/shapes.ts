import { createHash } from "node:crypto";
import { grownLog } from "./grow";

/** An awkward but real log, at a share of its full size. */
export type Shape = (share: number) => Iterable<string>;

const MB = 1e6;
const STAMP = "2024-03-04T09:10:11.123Z";
const START = `${STAMP} [INFO]  Terraform version: 1.9.8\n`;
const PROVIDER = `${STAMP} [DEBUG] provider.terraform-provider-acme_v1.2.3:`;

function uuid(number: number): string {
  const hex = createHash("md5").update(String(number)).digest("hex");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

function* repeat(count: number, piece: (index: number) => string): Generator<string> {
  for (let from = 0; from < count; from += 1000) {
    yield Array.from({ length: Math.min(1000, count - from) }, (_, index) => piece(from + index)).join("");
  }
}

function request(index: number): string {
  const fields = `tf_http_op_type=request tf_http_req_method=GET tf_http_req_uri=/v1/things/${index} Host=api.acme.example`;
  return `${PROVIDER} Sending HTTP Request: ${fields} tf_http_trans_id=${uuid(index)} timestamp=${STAMP}\n`;
}

function response(index: number): string {
  const fields = `tf_http_op_type=response tf_http_res_status_code=200 tf_http_res_body="{\\"size\\":${index}}"`;
  return `${PROVIDER} Received HTTP Response: ${fields} tf_http_trans_id=${uuid(index)} timestamp=${STAMP}\n`;
}

function* exchangeAround(body: Iterable<string>): Generator<string> {
  const dump = (side: string): string =>
    `${PROVIDER} 2024/03/04 09:10:11 [DEBUG] Acme API ${side} Details:\n---[ ${side.toUpperCase()} ]${"-".repeat(38)}\n`;
  const end = `\n${"-".repeat(53)}: timestamp=${STAMP}\n`;
  yield `${START}${dump("Request")}GET /v1/things HTTP/1.1\r\nHost: api.acme.example\r\n\r\n${end}`;
  yield `${dump("Response")}HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n\r\n`;
  yield* body;
  yield end;
}

function* list(bytes: number, indent: number): Generator<string> {
  const item = (index: number): string => {
    const thing = {
      name: `thing ${index}`,
      owner_id: uuid(index % 5000),
      size: index,
      state: "ready",
      tags: ["a", "b"],
    };
    return `${JSON.stringify(thing, null, indent)},${indent ? "\n" : ""}`;
  };
  yield '{"items":[';
  yield* repeat(Math.round(bytes / item(10_000).length), item);
  yield "{}]}";
}

function* oneRun(bytes: number): Generator<string> {
  let written = 0;
  yield START;
  for (const recording of grownLog(new Set())) {
    yield recording.replace(/^.*(?:(?:Terraform|OpenTofu) version: |CLI (?:command )?args: ).*\n/gm, "");
    written += recording.length;
    if (written >= bytes) return;
  }
}

function* plan(resources: number): Generator<string> {
  yield START;
  yield* repeat(
    resources,
    (index) => `acme_thing.all[${index}]: Refreshing state... [id=${index}]\n${request(index)}${response(index)}`,
  );
  yield "\nTerraform will perform the following actions:\n\n";
  yield* repeat(
    resources,
    (index) =>
      `  # acme_thing.all[${index}] will be updated in-place\n  ~ resource "acme_thing" "all" {\n        id   = "${index}"\n` +
      `      ~ size = ${index} -> ${index + 1}\n      ~ zone = "Zone-${index}" -> "zone-${index}"\n    }\n\n`,
  );
  yield `Plan: 0 to add, ${resources} to change, 0 to destroy.\n`;
}

function* runsOf(text: string, bytes: number): Generator<string> {
  const run = text.repeat(Math.round(bytes / 2 / text.length));
  yield* exchangeAround([`{"note":"${run}"}`]);
  yield `${PROVIDER} Got: value="${run}" timestamp=${STAMP}\n`;
}

export function* manyExchanges(count: number, linesBetween = 0): Generator<string> {
  const chatter = `${STAMP} [DEBUG] provider: plugin exited\n`.repeat(linesBetween);
  yield START;
  yield* repeat(count, (index) => request(index) + chatter + response(index));
}

export const SHAPES: Record<string, Shape> = {
  "200 MB that are one run": (share) => oneRun(200 * MB * share),
  "one 50 MB line": (share) => exchangeAround(list(50 * MB * share, 0)),
  "a 20 MB JSON body": (share) => exchangeAround(list(20 * MB * share, 1)),
  "a million distinct ids": (share) =>
    repeat(1e6 * share, (index) => `${PROVIDER} Read: id=${uuid(index)} timestamp=${STAMP}\n`),
  "5,000 resources in one plan": (share) => plan(5000 * share),
  "50,000 unanswered requests": (share) => repeat(50_000 * share, request),
  "nesting a million deep": (share) => exchangeAround(['{"a":['.repeat(500_000 * share), "]}".repeat(500_000 * share)]),
  "20 MB of one letter": (share) => runsOf("a", 20 * MB * share),
  "20 MB of quotes": (share) => runsOf('"', 20 * MB * share),
  "20 MB of backslashes": (share) => runsOf("\\", 20 * MB * share),
};
