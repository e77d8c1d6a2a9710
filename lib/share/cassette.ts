// A go-vcr cassette of version 2, which its v3 and v4 read. Values are written as JSON, which is YAML too.

import { groupBy } from "../base/group";
import type { ExchangeRow } from "../engine/exchange-rows";
import type { HttpMessage } from "../parse/http/exchange";
import { answerOf } from "../repro/replay/recording";
import type { RedactedSource } from "../source/source";
import { derivedSource, fixedBlock } from "./derived";
import { absoluteUrl } from "./har";
import { printable } from "./printable";
import { messagesOf } from "./rows";

/** The same for every interaction, so that a preview can find a line without making those before it. */
const LINES_PER_INTERACTION = 21;
const PROTOCOL = { proto: "HTTP/1.1", proto_major: 1, proto_minor: 1 };
/** Go keeps these apart from a request's headers, or adds them after a recorder has seen it. */
const TRANSPORT_HEADERS = new Set(["host", "content-length", "transfer-encoding", "accept-encoding"]);
const encoder = new TextEncoder();

/** The rows must have answers. */
export function cassetteSource(
  name: string,
  rows: readonly ExchangeRow[],
  sources: readonly RedactedSource[],
): RedactedSource {
  const blocks = rows.map((row, id) => ({
    lineCount: LINES_PER_INTERACTION,
    text: () => interactionText(id, row, sources),
  }));
  return derivedSource(name, [fixedBlock("---\nversion: 2\ninteractions:\n"), ...blocks]);
}

function interactionText(id: number, row: ExchangeRow, sources: readonly RedactedSource[]): string {
  const messages = messagesOf(row, sources);
  const answer = answerOf(row.status, messages.response);
  const request = {
    ...partsOf(sentHeaders(messages.request), messages.request.body.text),
    host: row.host,
    url: absoluteUrl(row),
    method: row.method,
  };
  const response = {
    ...partsOf(answer.headers, answer.body),
    status: String(answer.status),
    code: answer.status,
    duration: "0s",
  };
  return `  - id: ${id}\n    request:\n${fieldsText(request)}    response:\n${fieldsText(response)}`;
}

function sentHeaders({ headers }: HttpMessage): [string, string][] {
  return headers.filter(({ name }) => !TRANSPORT_HEADERS.has(name)).map(({ name, value }) => [name, value]);
}

function partsOf(headers: readonly [string, string][], body: string): object {
  // Go finds a header only under its canonical name.
  const byName = groupBy(headers, ([name]) => name.replace(/(?:^|-)[a-z]/g, (start) => start.toUpperCase()));
  const lists = Array.from(byName, ([name, own]) => [name, own.map(([, value]) => value)]);
  return { ...PROTOCOL, content_length: encoder.encode(body).length, headers: Object.fromEntries(lists), body };
}

function fieldsText(fields: object): string {
  return Object.entries(fields)
    .map(([key, value]) => `      ${key}: ${printable(JSON.stringify(value))}\n`)
    .join("");
}
