import { showValue, type Value } from "../../parse/plan/value";
import { unescapeUrlText } from "../../parse/values/escapes";
import { readJson } from "../../parse/values/json";
import { detach } from "../../source/source";
import { counted } from "../../text/format";
import { align } from "../align";
import { type Both, both } from "../comparison";
import { type KeyRole, roleOfKey } from "./blanks";
import { digestOf } from "./digest";

/** All that stands at one path of a document. The items of a list share a path, so their order plays no part. */
export interface Field {
  /** As the document spells it. */
  name: string;
  values: { value: Value; form: string }[];
  members: Map<string, Field>;
}

/** Gives the forms in which keys and scalars are compared. */
export interface Forms {
  key(key: string): string;
  value(text: string, role: KeyRole): string;
}

export interface FieldDifference extends Both<string | undefined> {
  name: string;
}

const ITEM = "[]";
/** How forms and queries spell a list: `Tag.1.Key`, `tags[0][key]`. */
const INDEX_IN_KEY = /\.(?:member\.)?\d+(?=\.|$)|\[\d+\]/g;
const OMISSION = /(?:\.\.\.|…) ?[([].*$/s;
const DEEPEST = 64;
const VALUES_SHOWN = 3;

export function fieldOf(value: Value, forms: Forms): Field {
  const root = newField("");
  add(root, value, "other", forms, 0);
  return root;
}

function newField(name: string): Field {
  return { name, values: [], members: new Map() };
}

function add(field: Field, given: Value, role: KeyRole, forms: Forms, depth: number): void {
  const value = documentIn(given) ?? given;
  const { kind, text, children } = value;
  const isScalar = kind !== "array" && kind !== "object";
  const wrapping = value === given ? "" : "string of ";
  const form = isScalar ? `${kind} ${forms.value(text, role)}` : wrapping + kind;
  field.values.push({ value: given, form });
  if (depth === DEEPEST) return;
  for (const child of children) {
    const name = kind === "array" ? ITEM : child.key.replace(INDEX_IN_KEY, ITEM);
    const childRole = kind === "array" ? role : roleOfKey(name);
    if (childRole === "volatile") continue;
    const key = forms.key(name);
    const member = field.members.get(key) ?? newField(name);
    field.members.set(key, member);
    add(member, child, childRole, forms, depth + 1);
  }
}

/** A policy often travels as JSON in a string, which some APIs also escape as for a URL. */
function documentIn({ kind, text }: Value): Value | undefined {
  if (kind !== "string" || !/^(?:\{|%7B)/.test(text)) return undefined;
  const reading = readJson(text.startsWith("{") ? text : unescapeUrlText(text));
  return reading?.state === "whole" ? reading.tree : undefined;
}

/** The same for two fields in which `differencesOf` would find nothing. */
export function printOf({ values, members }: Field): string {
  const forms = values.length === 1 ? values[0].form : values.map(({ form }) => form).sort();
  if (members.size === 0) return `(${forms})`;
  const inner: string[] = [];
  for (const [key, member] of members) inner.push(`${key}:${printOf(member)}`);
  return digestOf(`${forms} ${inner.sort()}`);
}

/** The forms of the scalars under the keys that fit, at any depth. */
export function formsUnder({ members }: Field, keys: RegExp): string[] {
  return [...members.values()].flatMap((member) =>
    member.members.size === 0 && keys.test(member.name)
      ? member.values.map(({ form }) => form)
      : formsUnder(member, keys),
  );
}

export interface Allowances {
  /** Unless both documents are whole, what one lacks proves nothing, and only single values are compared. */
  whole: boolean;
  mayBeEqual(one: string, other: string): boolean;
}

export function differencesOf(fields: Both<Field>, allowances: Allowances, name = ""): FieldDifference[] {
  const { whole, mayBeEqual } = allowances;
  const { good, bad } = fields;
  const items = both((side) => fields[side].members.get(ITEM));
  const isList = [good, bad].every(({ values }) => values.some(({ value }) => value.kind === "array"));
  if (!whole && (isList || good.values.length > 1 || bad.values.length > 1)) return [];

  const left = align(
    both((side) => fields[side].values),
    [({ form }) => form],
  );
  const isExcused =
    left.good.length === left.bad.length && left.good.every(({ form }, at) => mayBeEqual(form, left.bad[at].form));
  if (!isExcused) {
    const [short, long] = [good.values[0].form, bad.values[0].form].sort((a, b) => a.length - b.length);
    if (!whole && long.startsWith(short.replace(OMISSION, ""))) return [];
    // Where one has more objects, every member would differ too.
    if (good.members.size > 0 && bad.members.size > 0 && good.values.length !== bad.values.length) {
      return [{ name, ...both((side) => counted(fields[side].values.length, "item")) }];
    }
    return [{ name, ...both((side) => spell(left[side])) }];
  }
  if (isList && !(items.good && items.bad)) {
    return items.good || items.bad ? [{ name, ...both((side) => spell(fields[side].values)) }] : [];
  }
  return [...new Set([...good.members.keys(), ...bad.members.keys()])].flatMap((key) => {
    const members = both((side) => fields[side].members.get(key));
    const path = pathOf(name, (members.bad ?? members.good)?.name ?? "");
    if (members.good && members.bad) return differencesOf({ good: members.good, bad: members.bad }, allowances, path);
    return whole ? [{ name: path, ...both((side) => spell(members[side]?.values ?? [])) }] : [];
  });
}

function pathOf(parent: string, name: string): string {
  return parent === "" || name === ITEM ? parent + name : `${parent}.${name}`;
}

function spell(values: Field["values"]): string | undefined {
  const shown = values.slice(0, VALUES_SHOWN).map(({ value }) => showValue(value));
  if (values.length > VALUES_SHOWN) shown.push("…");
  return values.length === 0 ? undefined : detach(shown.join(", "));
}
