/** A decoded value of any format. Keys are kept in lists, so `__proto__` and repeated keys are ordinary. */
export interface Tree {
  kind: "object" | "array" | "string" | "number" | "boolean" | "null";
  /** Its name in the parent object; "" in an array and at the root. */
  key: string;
  /** A scalar's text: a string unescaped, a number digit for digit as written. "" for objects and arrays. */
  text: string;
  /** Where it stands in the text that was decoded. For a string, inside the quotes and before unescaping. */
  from: number;
  to: number;
  children: readonly Tree[];
}

/** Keys and indices from the root. */
export type KeyPath = readonly (string | number)[];

export function child(tree: Tree | undefined, key: string): Tree | undefined {
  return tree?.children.find((it) => it.key === key);
}

export function descend(tree: Tree | undefined, path: KeyPath): Tree | undefined {
  return path.reduce((at, step) => (typeof step === "number" ? at?.children[step] : child(at, step)), tree);
}

const NO_CHILDREN: readonly Tree[] = [];

export function leaf(kind: Tree["kind"], key: string, text: string, from: number, to: number): Tree {
  return { kind, key, text, from, to, children: NO_CHILDREN };
}

export function branch(kind: "object" | "array", key: string, children: Tree[], from: number, to: number): Tree {
  return { kind, key, text: "", from, to, children };
}
