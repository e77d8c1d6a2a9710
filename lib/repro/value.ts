// JSON whose numbers stay digit for digit: a rounded id would ask the API for another object.
import { decodeWholeJson } from "../parse/values/json";
import type { Tree } from "../parse/values/tree";

export class Digits {
  constructor(readonly text: string) {}
}

export type Value = null | boolean | number | string | Digits | Value[] | Fields;

export interface Fields {
  [key: string]: Value | undefined;
}

/** Undefined unless the text is one whole JSON value. */
export function parseValue(text: string): Value | undefined {
  const tree = decodeWholeJson(text.replace(/^\uFEFF/, ""));
  return tree && valueOfTree(tree);
}

function valueOfTree({ kind, text, children }: Tree): Value {
  if (kind === "array") return children.map(valueOfTree);
  // Without a prototype, a key such as `constructor` is there only if the text has it.
  if (kind === "object")
    return Object.setPrototypeOf(Object.fromEntries(children.map((it) => [it.key, valueOfTree(it)])), null);
  if (kind === "number") return new Digits(text);
  return kind === "string" ? text : kind === "null" ? null : text === "true";
}

export function printValue(value: Value, indent = ""): string {
  if (value instanceof Digits) return value.text;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Array.isArray(value)
    ? value.map((item) => printValue(item, inner))
    : entriesOf(value).map(([key, item]) => `${JSON.stringify(key)}: ${printValue(item, inner)}`);
  return items.length === 0 ? open + close : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

export function isFields(value: Value | undefined): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Digits);
}

// These read a value of unknown shape: what is of another type counts as empty.

export function fieldsOf(value: Value | undefined): Fields {
  return isFields(value) ? value : {};
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return Object.entries(fieldsOf(value)).filter((entry): entry is [string, Value] => entry[1] !== undefined);
}

export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: Value | undefined): string {
  if (value instanceof Digits) return value.text;
  return value === undefined || typeof value === "object" ? "" : String(value);
}

export function at(value: Value | undefined, ...keys: string[]): Value | undefined {
  return keys.reduce((inner, key) => fieldsOf(inner)[key], value);
}

export function isEmpty(value: Value | undefined): boolean {
  return textOf(value) === "" && itemsOf(value).length + entriesOf(value).length === 0;
}

/** Every scalar but null, with the keys that lead to it. Positions in lists are left out, so order does not count. */
export function leavesOf(
  value: Value | undefined,
  keys: readonly string[] = [],
): { keys: readonly string[]; text: string }[] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, keys));
  if (isFields(value)) return entriesOf(value).flatMap(([key, item]) => leavesOf(item, [...keys, key]));
  return value === undefined || value === null ? [] : [{ keys, text: textOf(value) }];
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  return printValue(a ?? null) === printValue(b ?? null);
}

/** `change` gets each string with the nearest key above it. */
export function mapTexts<Kind extends Value>(
  value: Kind,
  change: (text: string, key: string) => string,
  key = "",
): Kind {
  if (typeof value === "string") return change(value, key) as Kind;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, key)) as Kind;
  if (!isFields(value)) return value;
  return Object.fromEntries(entriesOf(value).map(([name, item]) => [name, mapTexts(item, change, name)])) as Kind;
}
