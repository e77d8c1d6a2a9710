import { expect } from "vitest";
import type { Exchange, HttpMessage } from "../parse/http/exchange";
import { ExchangeReader } from "../parse/http/reader";
import { readRecords } from "../parse/log/records";
import { textSource } from "../source/text";
import { asUnredacted } from "../source/unredacted";

const STAMP = "2024-03-04T09:10:11.123Z";
const HEAD = `${STAMP} [DEBUG] provider.terraform-provider-acme_v1.2.3:`;

export const RUN_START = `${STAMP} [INFO]  Terraform version: 1.9.8`;

function quoted(key: string, value: string | number): string {
  const text = String(value);
  if (text.includes("\n")) return `\n  ${key}=\n${text.replace(/^/gm, "  | ")}\n  `;
  return /^[--~]+$/.test(text) ? ` ${key}=${text}` : ` ${key}="${text.replaceAll('"', '\\"')}"`;
}

/** A record that a provider wrote with `tflog`. */
export function structured(message: string, fields: Record<string, string | number> = {}): string {
  const pairs = Object.entries({ ...fields, timestamp: STAMP }).map(([key, value]) => quoted(key, value));
  return `${HEAD} ${message}:${pairs.join("")}`;
}

/** Records that a provider wrote with Go's `log`, in which each line gets a head. */
export function printed(...messages: string[]): string {
  return messages.map((message) => `2024/03/04 09:10:11 [DEBUG] ${message}`.replace(/^/gm, `${HEAD} `)).join("\n");
}

/** What a provider printed to its standard output. */
export function stdout(text: string): string {
  return `${STAMP} [WARN]  unexpected data:${quoted("registry.example/acme/acme:stdout", text)}`;
}

export function requestDump(call: string, body = ""): string {
  return `${call} HTTP/1.1\nHost: api.acme.example\n${body && `Content-Length: ${body.length}\n`}\n${body}`;
}

export function responseDump(status: number, body = ""): string {
  return `HTTP/2.0 ${status}\nContent-Type: application/json\n\n${body}`;
}

function framed(half: string, dump: string): string {
  return printed(
    `Acme API ${half} Details:\n---[ ${half.toUpperCase()} ]${"-".repeat(38)}\n${dump}\n${"-".repeat(53)}`,
  );
}

/** The two halves as the SDK's transport logs them, with nothing to pair by. */
export function sent(call: string, body?: string): string {
  return framed("Request", requestDump(call, body));
}

export function received(status: number, body?: string): string {
  return framed("Response", responseDump(status, body));
}

function read(text: string, keptChars?: number): Exchange[] {
  const source = asUnredacted(textSource(text));
  const reader = new ExchangeReader(source, 0, keptChars);
  for (const record of readRecords(source)) reader.add(record);
  return reader.finish();
}

function contentOf(message: HttpMessage | undefined): unknown {
  return message && [message.place, message.headers, message.body.text, message.body.state];
}

/** The exchanges of these records. Fails if they differ when every message has to be read from the log again. */
export function exchangesOf(...records: string[]): Exchange[] {
  const text = `${records.join("\n")}\n`;
  const [kept, reread] = [read(text), read(text, 0)];
  const contents = (exchanges: Exchange[]): unknown => exchanges.map((it) => [it.request, it.response].map(contentOf));
  expect(contents(reread)).toEqual(contents(kept));
  return kept;
}

/** Each exchange as `POST /path?query {body} → 201 {body}`, with white space taken out of the bodies. */
export function callsOf(...records: string[]): string[] {
  const bodyOf = (message: HttpMessage | undefined): string | undefined => message?.body.text.replace(/\s+/g, "");
  return exchangesOf(...records).map(({ method, path, query, request, status, response }) =>
    [method, query ? `${path}?${query}` : path, bodyOf(request), "→", status ?? "none", bodyOf(response)]
      .filter(Boolean)
      .join(" "),
  );
}
