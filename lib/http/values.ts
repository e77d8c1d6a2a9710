import { unescapeUrlText } from "../decode/escapes";
import { decodeQuery } from "../decode/form";
import type { Tree } from "../decode/tree";

// The values by which a request, a response and a resource recognise each other. They are compared whole, and never
// judged by length or look, so that redaction, which replaces equal values alike, changes no outcome.

/** How many of a body's values are looked at. */
const MOST_VALUES = 400;
const SEPARATORS = /[\s/"'`,=&?|:()[\]]+/;

export function pathSegments(path: string): string[] {
  return path
    .split("/")
    .filter(Boolean)
    .map((segment) => unescapeUrlText(segment).toLowerCase());
}

export function queryValues(query: string): string[] {
  if (!query) return [];
  return decodeQuery(query)
    .children.map(({ text }) => text.toLowerCase())
    .filter(Boolean);
}

/** The values in a path: its segments, split where one holds several. */
export function pathValues(path: string): string[] {
  return partsOf(unescapeUrlText(path).toLowerCase());
}

/** The parts of a compound id, a URL or a sentence. */
export function partsOf(value: string): string[] {
  return value.split(SEPARATORS, 40).filter(Boolean);
}

export function isCompound(value: string): boolean {
  return SEPARATORS.test(value);
}

/** Calls `visit` with the first strings and numbers, outermost first, in lower case. */
export function visitValues(
  tree: Tree | undefined,
  visit: (value: string, key: string, listed: boolean) => void,
): void {
  const queue: [Tree, boolean][] = tree ? [[tree, false]] : [];
  for (const [node, listed] of queue) {
    if (node.kind === "string" || node.kind === "number") {
      if (node.text !== "") visit(node.text.toLowerCase(), node.key, listed);
      continue;
    }
    const isList = node.kind === "array" && node.children.length > 1;
    for (const item of node.children) {
      if (queue.length >= MOST_VALUES) break;
      queue.push([item, listed || (isList && item.kind === "object")]);
    }
  }
}
