import type { Slot } from "../../../parse/values/slot";
import type { Tree } from "../../../parse/values/tree";
import type { SecretCause } from "../values/secrets";
import { isSecretRole, type Key, keyOf, nextKey } from "./keys";

/** A group of slots, with all that it inherits. */
export interface Scope {
  group: Slot;
  parent: Scope | undefined;
  /** What its slots stand under if they have no key, as those of a list. */
  key: string;
  /** Makes its values secret: `all` of them, or all but those whose key says that they only describe. */
  secret: { cause: SecretCause; all: boolean } | undefined;
  /** The keys of tags and variables are the owner's, and so are the values. Errors are the vendor's. */
  holds: "tags" | "variables" | "errors" | undefined;
  /** The part of a JSON plan's marks that points into it. */
  marks: Tree | undefined;
}

const NAME_KEY = /(?:^|_)(?:name|key)$|^(?:variable|env|header|label|field|path|property|setting|parameter|id)$/;
/** How many slots to each side count as neighbours. */
const NEIGHBOURS = 12;

/** As in `"secrets": ["get", "list"]`. */
const PERMISSION = /^(?:get|list|set|delete|backup|restore|recover|purge|all|read|write)$/i;

export function rootScope(group: Slot, holds?: Scope["holds"]): Scope {
  return { group, parent: undefined, key: "", secret: undefined, holds, marks: undefined };
}

/** The key that a slot stands under: its own, its list's, or in a list of arguments a flag such as `--token` before it. */
export function keyAt({ group, key }: Scope, index: number): Key {
  const slot = group.children[index];
  if (slot.key !== "") return nextKey(slot.key);
  const before = index > 0 ? group.children[index - 1].text : "";
  const isFlag = before.startsWith("-") && !slot.text.startsWith("-") && /^--?[\w-]+$/.test(before);
  if (isFlag && isSecretRole(keyOf(before).role)) return keyOf(before);
  return keyOf(group.kind === "array" ? key : "");
}

/** The value under this key in a group. Large groups are no descriptions of one thing. */
export function textOf(scope: Scope | undefined, name: string): string | undefined {
  const { children = [] } = scope?.group ?? {};
  return children.length > 200 ? undefined : children.find(({ key }) => keyOf(key).name === name)?.text;
}

export function neighbours({ group: { children } }: Scope, index: number): readonly Slot[] {
  return children.slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS);
}

/** The names that a `value` stands beside. Without brackets, several items share a group, and only the last counts. */
export function namesBeside(scope: Scope, index: number): string[] {
  const { children, notation } = scope.group;
  const isName = ({ key }: Slot): boolean => NAME_KEY.test(keyOf(key).name);
  const last = children.slice(Math.max(index - NEIGHBOURS, 0), index).findLast(isName);
  const isBracketed = notation === undefined || notation === "struct";
  const others = isBracketed ? neighbours(scope, index).filter(({ key }) => /^(?:name|key|key_?name)$/i.test(key)) : [];
  return [...(last ? [last] : []), ...others].map(({ text }) => text.slice(-80));
}

export function isPermission({ group }: Scope, text: string): boolean {
  return group.kind === "array" && PERMISSION.test(text);
}
