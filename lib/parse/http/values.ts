import { unescapeUrlText } from "../values/escapes";
import { decodeQuery } from "../values/form";
import type { Tree } from "../values/tree";

// The values by which a request, a response and a resource recognise each other. They are compared whole, and never
// judged by length or look, so that redaction, which replaces equal values alike, changes no outcome.

/** How many of a body's values are looked at. */
const MOST_VALUES = 400;
const SEPARATOR = /[\s/"'`,=&?|:()[\]]/;
const PART = /[^\s/"'`,=&?|:()[\]]+/g;
const MOST_PARTS = 40;
const LONGEST_COMPOUND = 4000;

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
  return (
    (value.length > LONGEST_COMPOUND ? value.slice(0, LONGEST_COMPOUND) : value).match(PART)?.slice(0, MOST_PARTS) ?? []
  );
}

export function isCompound(value: string): boolean {
  return SEPARATOR.test(value);
}

/** Calls `visit` with the first strings and numbers, outermost first, in lower case. */
export function visitValues(
  tree: Tree | undefined,
  visit: (value: string, key: string, listed: boolean) => void,
): void {
  const queue = tree ? [tree] : [];
  const inList = [false];
  for (let at = 0; at < queue.length; at++) {
    const node = queue[at];
    const listed = inList[at];
    if (node.kind === "string" || node.kind === "number") {
      if (node.text !== "") visit(node.text.toLowerCase(), node.key, listed);
      continue;
    }
    const isList = node.kind === "array" && node.children.length > 1;
    for (const item of node.children) {
      if (queue.length >= MOST_VALUES) break;
      queue.push(item);
      inList.push(listed || (isList && item.kind === "object"));
    }
  }
}
