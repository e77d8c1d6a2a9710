import type { ExchangeRow } from "../../engine/exchange-rows";
import type { Body, HttpMessage } from "../../parse/http/exchange";
import type { RedactedSource } from "../../source/source";
import { clip } from "../clip";
import { describePlace } from "../describe";
import { BODY_REMARKS, messagesOf } from "../rows";
import { sentence } from "./finding";
import { blocks, fence, folded } from "./syntax";

const URL_CHARS = 600;
const HEADERS_CHARS = 1000;
const BODY_CHARS = 4000;
const TITLE_CHARS = 120;
const LINE_CHARS = 100;

export function exchangeMarkdown(row: ExchangeRow, sources: readonly RedactedSource[]): string {
  const { method, path, operation, status, resource, pairing } = row;
  const { request, response } = messagesOf(row, sources);
  const title = `${method} ${clip(operation ?? path, TITLE_CHARS)} → ${status ?? "no answer"}`;
  const facts = [
    `Request at ${describePlace(request.place, sources)}${resource ? `, made for ${resource.address}` : ""}.`,
    pairing === "guess" && "That this response belongs to it is a guess.",
  ];
  return folded(
    title,
    blocks(
      sentence(facts.filter(Boolean).join(" ")),
      messageMarkdown(`${method} ${clip(row.url, URL_CHARS)} HTTP/1.1`, request),
      response && messageMarkdown(`HTTP/1.1 ${status}`, response),
    ),
  );
}

function messageMarkdown(firstLine: string, { headers, body }: HttpMessage): string {
  const head = clip(headers.map(({ name, value }) => `\n${name}: ${value}`).join(""), HEADERS_CHARS);
  return blocks(fence(blocks(firstLine + head, bodyText(body)), "http"), BODY_REMARKS[body.state]);
}

function bodyText({ format, text }: Body): string {
  if (format === "binary") return "[binary]";
  const trimmed = text.replaceAll("\r\n", "\n").trimEnd();
  return (format === "json" && indented(trimmed)) || clip(trimmed, BODY_CHARS);
}

/** A long line of JSON is hard to read. It is indented only if that changes nothing but white space, and it fits. */
function indented(json: string): string | undefined {
  if (json.length <= LINE_CHARS || json.length > BODY_CHARS) return undefined;
  try {
    const value: unknown = JSON.parse(json);
    const text = JSON.stringify(value, null, 2);
    return JSON.stringify(value) === json && text.length <= BODY_CHARS ? text : undefined;
  } catch {
    return undefined;
  }
}
