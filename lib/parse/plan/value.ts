import type { DiffNode, PlanValue } from "./plan";

/** One side of a diff, in the shape of a decoded body, so that the two can be compared. */
export interface Value {
  kind: PlanValue["kind"] | "array" | "object";
  key: string;
  text: string;
  children: readonly Value[];
}

export type Side = "before" | "after";

const SHOWN_CHARS = 120;

/** Undefined on the side where the node does not exist. What the plan hides as unchanged is missing. */
export function sideOf(node: DiffNode, side: Side): Value | undefined {
  if (node.change === (side === "before" ? "add" : "remove")) return undefined;
  if (node.becomes) return sideOfRetyped(node, node.becomes, side);
  const own = node[side];
  if (own) return { kind: own.kind, key: node.name, text: own.text, children: [] };
  if (node.shape === "scalar" || node.shape === "heredoc") return undefined;
  const children = sidesOf(node.children, side);
  if (node.shape === "json") return children[0] && { ...children[0], key: node.name };
  return { kind: node.shape === "list" ? "array" : "object", key: node.name, text: "", children };
}

/** Here JSON counts as the string that it is, or it would equal the object that takes its place. */
function sideOfRetyped(node: DiffNode, becomes: DiffNode, side: Side): Value | undefined {
  const shown = side === "before" ? { ...node, becomes: undefined } : becomes;
  const value = sideOf(shown, side);
  if (value && shown.shape === "json") return { kind: "string", key: node.name, text: canonical(value), children: [] };
  return value && { ...value, key: node.name };
}

export function sidesOf(nodes: readonly DiffNode[], side: Side): Value[] {
  return nodes.flatMap((node) => sideOf(node, side) ?? []);
}

export function isCollection({ kind }: Value): boolean {
  return kind === "array" || kind === "object";
}

export function isNull(value: Value | undefined): boolean {
  return value === undefined || value.kind === "null";
}

/** Null, `""`, or a collection that holds nothing else. */
export function isEmpty(value: Value | undefined): boolean {
  if (!value || value.kind === "null") return true;
  return isCollection(value) ? value.children.every(isEmpty) : value.text === "";
}

/** Empty, `0` or `false`: what Go takes for no value. */
export function isZero(value: Value | undefined): boolean {
  if (!value || isEmpty(value)) return true;
  return isCollection(value) ? value.children.every(isZero) : value.text === "0" || value.text === "false";
}

/** Whether the plan shows all of it. */
export function isKnown(value: Value | undefined): boolean {
  return !value || (value.kind !== "unknown" && value.kind !== "sensitive" && value.children.every(isKnown));
}

export function scalarsOf(value: Value | undefined): Value[] {
  if (!value || value.kind === "null") return [];
  return isCollection(value) ? value.children.flatMap(scalarsOf) : [value];
}

/** JSON with sorted keys: the same text for equal values. With `unordered`, lists are sorted too. */
export function canonical({ kind, text, children }: Value, unordered = false): string {
  if (kind !== "array" && kind !== "object") return kind === "string" ? JSON.stringify(text) : text;
  const parts = children.map(
    (it) => (kind === "object" ? `${JSON.stringify(it.key)}:` : "") + canonical(it, unordered),
  );
  if (kind === "object") return `{${parts.sort().join(",")}}`;
  return `[${(unordered ? parts.sort() : parts).join(",")}]`;
}

/** For a sentence or a table: on one line, and cut if long. */
export function showValue(value: Value | undefined): string {
  const text = value ? spell(value) : "null";
  if (text.length <= SHOWN_CHARS) return text;
  // Never inside a word, where half a placeholder would look like a real value.
  return `${text.slice(0, SHOWN_CHARS).replace(/(?<=\W)[\w-]{1,40}$/, "")}…`;
}

function spell({ kind, text, children }: Value): string {
  if (kind === "string") return JSON.stringify(text.slice(0, SHOWN_CHARS));
  const shown = children.slice(0, SHOWN_CHARS / 3);
  if (kind === "array") return `[${shown.map(spell).join(", ")}]`;
  if (kind === "object") return shown.length ? `{ ${shown.map((it) => `${it.key} = ${spell(it)}`).join(", ")} }` : "{}";
  return kind === "null" ? "null" : text;
}

/** The elements that one side of a list has and the other lacks. A plan hides unchanged ones, so only these are sure. */
export function listDelta(before: Value | undefined, after: Value | undefined): { removed: Value[]; added: Value[] } {
  const [old, planned] = [before, after].map((value) => (value && isCollection(value) ? value.children : []));
  return { removed: without(old, planned), added: without(planned, old) };
}

function without(values: readonly Value[], others: readonly Value[]): Value[] {
  const counts = new Map<string, number>();
  for (const key of others.map((it) => canonical(it, true))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return values.filter((value) => {
    const key = canonical(value, true);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}
