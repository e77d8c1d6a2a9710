import { remembered } from "../../base/once";
import type { KeyPath, Tree } from "./tree";

export interface Located {
  node: Tree;
  /** Its key or, in an array, that of the array. */
  name: string;
  path: KeyPath;
}

const MAX_DEPTH = 8;
const MAX_LEAVES = 2000;
const NOT_ITEMS = /^(?:errors?|warnings|messages|links|included|meta|facets)$/;
const KEY_ROLES = new Map([
  ["name", "name"],
  ...["id", "uuid"].map((key) => [key, "id"] as const),
  ...["items", "result", "results", "value", "data"].map((key) => [key, "list"] as const),
]);

/** The same for `next_page`, `nextPage` and `@next-page`. */
export const plainKey = remembered((key: string): string => key.toLowerCase().replace(/[^a-z\d]/g, ""));

export function isScalar({ kind }: Tree): boolean {
  return kind !== "object" && kind !== "array";
}

/** Null, "", an empty collection. */
export function isBlank(node: Tree): boolean {
  return node.kind === "null" || (node.text === "" && node.children.length === 0);
}

export function fieldLike(tree: Tree | undefined, key: RegExp): Tree | undefined {
  return tree?.children.find((it) => key.test(plainKey(it.key)));
}

/** The nodes of a tree level by level, so that an envelope's own fields come before those of what it holds. */
export function nodesOf(tree: Tree, root: KeyPath = [], enters: (node: Tree) => boolean = () => true): Located[] {
  const found: Located[] = [{ node: tree, name: tree.key, path: root }];
  for (const { node, name, path } of found) {
    if (path.length - root.length === MAX_DEPTH || !enters(node)) continue;
    for (const [index, child] of node.children.entries()) {
      if (found.length === MAX_LEAVES) return found;
      const inArray = node.kind === "array";
      found.push({ node: child, name: inArray ? name : child.key, path: [...path, inArray ? index : child.key] });
    }
  }
  return found;
}

export function leavesOf(tree: Tree, root: KeyPath = []): Located[] {
  return nodesOf(tree, root).filter(({ node }) => isScalar(node));
}

/** What a body says outside its lists. */
export function envelopeOf(tree: Tree): Located[] {
  return nodesOf(tree, [], (node) => node.kind === "object" && !repeatsOneKey(node));
}

/** The list that a response is about: not one that merely belongs to an object with an identity of its own. */
export function listIn(tree: Tree | undefined): Located | undefined {
  if (!tree) return undefined;
  const found: Located[] = [{ node: tree, name: tree.key, path: [] }];
  let empty: Located | undefined;
  // Level by level, like `nodesOf`, but past the scalars, which are most of a body.
  for (const located of found) {
    const { node, name, path } = located;
    if (node.kind === "array" || repeatsOneKey(node)) {
      if (NOT_ITEMS.test(plainKey(name))) continue;
      if (node.children.length > 0) return located;
      empty ??= located;
    } else if (path.length < MAX_DEPTH && found.length < MAX_LEAVES && !hasIdentity(node)) {
      for (const it of node.children)
        if (!isScalar(it)) found.push({ node: it, name: it.key, path: [...path, it.key] });
    }
  }
  return empty;
}

/** Some APIs give a collection an id, but then they call its list by a general word. */
function hasIdentity({ children }: Tree): boolean {
  const roles = children.map(({ key }) => KEY_ROLES.get(plainKey(key)));
  return roles.includes("name") || (roles.includes("id") && !roles.includes("list"));
}

/** How XML writes a list. */
function repeatsOneKey({ kind, children }: Tree): boolean {
  if (kind !== "object" || children.length === 0) return false;
  return children.length > 1 ? children[0].key === children[1].key : /^(?:member|item)$/.test(children[0].key);
}
