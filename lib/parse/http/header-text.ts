import { decodeHeaders } from "../values/headers";
import { decodeJson } from "../values/json";
import type { Tree } from "../values/tree";
import type { Header } from "./exchange";

// Headers are kept as one string of `Name: value` lines, which is far smaller than a list, and parsed on demand.

const GO_MAP_ENTRY = /(?:^|[[ ])([A-Za-z][\w-]*):(?:\[([^\]]*)\]|(.*?)(?= [A-Za-z][\w-]*:|\]$))/g;
const USUAL_NAME =
  /^(?:[a-z][a-z0-9]*(?:-[a-z0-9]+)+|accept|age|allow|authorization|connection|cookie|date|etag|expires|host|link|location|pragma|server|vary|via)$/i;

export function looksLikeHeaderName(name: string): boolean {
  return USUAL_NAME.test(name);
}

export function headerLine(name: string, value: string): string {
  return `${name}: ${value.includes("\n") ? value.replaceAll("\n", " ") : value}\n`;
}

/** A field's value, which for a repeated header is a list. */
export function headerLines(name: string, value: string): string {
  const list = value.startsWith('["') ? decodeJson(value) : undefined;
  return list ? linesOfValue(name, list) : headerLine(name, value);
}

export function headersOfTree(tree: Tree | undefined): string {
  return (tree?.children ?? []).map((header) => linesOfValue(header.key, header)).join("");
}

function linesOfValue(name: string, value: Tree): string {
  return (value.kind === "array" ? value.children : [value]).map(({ text }) => headerLine(name, text)).join("");
}

/** All the headers as one value: Go's `map[Name:[value]]`, a JSON object, or lines. */
export function headersOfValue(text: string): string {
  if (text.startsWith("{")) return headersOfTree(decodeJson(text));
  if (!text.startsWith("map[")) return `${text.replace(/^[ \t]+/gm, "")}\n`;
  const entries = [...text.slice("map".length).matchAll(GO_MAP_ENTRY)];
  return entries.map(([, name, list, value]) => headerLine(name, list ?? value)).join("");
}

export function parseHeaders(text: string): Header[] {
  const headers: Header[] = [];
  for (let at = 0; at < text.length; ) {
    const { children, to } = decodeHeaders(text, at);
    for (const { key, text: value } of children) headers.push({ name: key.toLowerCase().replaceAll("_", "-"), value });
    at = text.indexOf("\n", to) + 1 || text.length;
  }
  return headers;
}

/** For `findHeaders`: the lines whose whole name matches this source of a pattern, in any case. */
export function headersNamed(name: string): RegExp {
  return new RegExp(`^(?:${name.replaceAll("-", "[-_]")}):[ \\t]*(.*)`, "gim");
}

export function findHeaders(text: string, named: RegExp): string[] {
  const values: string[] = [];
  named.lastIndex = 0;
  for (let match = named.exec(text); match; match = named.exec(text)) values.push(match[1].trimEnd());
  return values;
}
