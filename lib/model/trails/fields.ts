import { groupBy } from "../../base/group";
import { LIMITS } from "../../base/limits";
import { append } from "../../base/lists";
import type { Body } from "../../parse/http/exchange";
import { isCollection, type Value } from "../../parse/plan/value";
import { decodeQuery } from "../../parse/values/form";
import { decodeWholeJson } from "../../parse/values/json";
import type { KeyPath, Tree } from "../../parse/values/tree";
import { nameKey } from "./names";

/** A value of a body, in one shape for all formats: XML's repeated elements and a form's numbered keys are lists. */
export interface Field extends Value {
  children: Field[];
  parent: Field | undefined;
  /** Where it stands in the decoded body. Undefined in a query. */
  path: KeyPath | undefined;
  /** The keys that lead to it, without list positions. */
  names: readonly string[];
  /** Other readings of it: the JSON inside a string, or a `{ key, value }` pair as a field of that name. */
  readings: Field[];
}

const LIST_ITEM = /^(?:item|member|entry|element|li)$/i;
const PAIR_KEYS = new Set(["key", "name", "path", "attributename", "parametername", "field", "property", "id"]);
const PAIR_VALUES = new Set(["value", "attributevalue", "parametervalue"]);

export function fieldsOfBody({ tree, format }: Body): Field | undefined {
  if (!tree) return undefined;
  return format === "form" ? fromForm(tree, true) : fromTree(tree, undefined, [], format === "xml");
}

export function fieldsOfQuery(query: string): Field {
  return fromForm(decodeQuery(query), false);
}

/** The field and all inside it, parents first. */
export function flatten(field: Field, all: Field[] = []): Field[] {
  all.push(field);
  for (const inner of field.children) flatten(inner, all);
  for (const reading of field.readings) flatten(reading, all);
  return all;
}

/** The nearest element of a list that holds the field, or is it. */
export function itemAround(field: Field | undefined): Field | undefined {
  let item = field;
  while (item && !(item.kind === "object" && item.parent?.kind === "array")) item = item.parent;
  return item;
}

/** The scalars by their text. */
export function indexScalars(root: Field): Map<string, Field[]> {
  const index = new Map<string, Field[]>();
  for (const field of flatten(root)) if (!isCollection(field) && field.text !== "") append(index, field.text, field);
  return index;
}

function create(
  kind: Value["kind"],
  key: string,
  text: string,
  parent: Field | undefined,
  path: KeyPath | undefined,
): Field {
  const above = parent?.names ?? [];
  return { kind, key, text, children: [], parent, path, names: key === "" ? above : [...above, key], readings: [] };
}

function fromTree(
  tree: Tree,
  parent: Field | undefined,
  path: KeyPath | undefined,
  xml: boolean,
  key = tree.key,
): Field {
  const field = create(tree.kind, key, tree.text, parent, path);
  const inner = (child: Tree, step: string | number, owner: Field, name: string): Field =>
    fromTree(child, owner, path && [...path, step], xml, name);
  if (xml && tree.children.length > 0 && tree.children.every((it) => LIST_ITEM.test(it.key))) field.kind = "array";

  if (field.kind === "array") field.children = tree.children.map((child, index) => inner(child, index, field, ""));
  else if (xml) {
    for (const [name, indices] of groupBy(tree.children.keys(), (index) => tree.children[index].key)) {
      const list = indices.length > 1 ? create("array", name, "", field, path) : undefined;
      if (list) list.children = indices.map((index) => inner(tree.children[index], index, list, ""));
      field.children.push(list ?? inner(tree.children[indices[0]], name, field, name));
    }
  } else field.children = tree.children.map((child) => inner(child, child.key, field, child.key));
  return addReadings(field);
}

function fromForm(tree: Tree, inBody: boolean): Field {
  const root = create("object", "", "", undefined, inBody ? [] : undefined);
  const containers = new Map<string, Field>();
  const repeated = groupBy(tree.children, ({ key }) => key);
  for (const [index, { key, text }] of tree.children.entries()) {
    const repeats = key.endsWith("[]") || (repeated.get(key)?.length ?? 0) > 1;
    const steps = key.split(/[.[\]]+/, LIMITS.nesting).filter((step) => step !== "" && !LIST_ITEM.test(step));
    if (repeats || steps.length === 0) steps.push(String(index));
    const path = inBody ? [repeats ? index : key] : undefined;
    let parent = root;
    for (const [depth, step] of steps.entries()) {
      const [name, next] = [parent.kind === "array" ? "" : step, steps[depth + 1]];
      const id = steps.slice(0, depth + 1).join(".");
      let field = next === undefined ? undefined : containers.get(id);
      if (!field) {
        field = create(
          next === undefined ? "string" : /^\d+$/.test(next) ? "array" : "object",
          name,
          next === undefined ? text : "",
          parent,
          path,
        );
        parent.children.push(field);
        if (next !== undefined) containers.set(id, field);
      }
      parent = field;
    }
  }
  for (const field of flatten(root)) addReadings(field);
  return root;
}

function addReadings(field: Field): Field {
  const json =
    field.kind === "string" && field.names.length < 20 && /^\s*[[{]/.test(field.text) && decodeWholeJson(field.text);
  if (json) {
    const reading = fromTree(json, field, undefined, false, "");
    for (const inner of flatten(reading)) inner.path = field.path;
    field.readings.push(reading);
  }
  const value = field.kind === "object" && field.children.find(({ key }) => PAIR_VALUES.has(nameKey(key)));
  const name = value && field.children.find(({ key, kind }) => kind === "string" && PAIR_KEYS.has(nameKey(key)));
  if (name) {
    // A JSON Patch names its target by a pointer.
    const steps = name.text.startsWith("/") ? name.text.split("/").filter((step) => /[^\d-]/.test(step)) : [name.text];
    field.readings.push(renamed(value, [...field.names, ...steps], field.parent ?? field));
  }
  return field;
}

function renamed(field: Field, names: readonly string[], parent: Field): Field {
  const copy: Field = { ...field, names, parent, readings: [] };
  copy.children = field.children.map((it) => renamed(it, it.key === "" ? names : [...names, it.key], copy));
  return copy;
}
