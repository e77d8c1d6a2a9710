// Fits a reproduction to the schema of the provider that is to plan it, which the reporter's side did not have.
import { at, entriesOf, type Fields, fieldsOf, isFields, itemsOf, textOf, type Value } from "../value";

/** Forty hexadecimal digits, which is what most checks of a token's form accept. */
export const DUMMY_SECRET = "d".repeat(40);

/**
 * The arguments without those that only the provider may set, and with those that it requires: from `stored` if they
 * are there, else from `dummyText`. A name that the schema lacks stays, so that Terraform says so.
 */
export function conform(
  fields: Fields,
  block: Value | undefined,
  stored?: Value,
  dummyText: (name: string) => string = () => DUMMY_SECRET,
): Fields {
  const result = { ...fields };
  for (const [name, attribute] of entriesOf(at(block, "attributes"))) {
    const { required, type, nested_type: nested } = fieldsOf(attribute);
    const value = isSettable(attribute)
      ? (result[name] ?? (required ? (at(stored, name) ?? dummyOf(attribute, dummyText(name))) : undefined))
      : undefined;
    if (value === undefined) delete result[name];
    else result[name] = nested ? mapObjects(value, nested, (it) => conform(it, nested)) : withAllKeys(value, type);
  }
  for (const [name, nested] of entriesOf(at(block, "block_types"))) {
    const isRequired = Number(textOf(at(nested, "min_items"))) > 0;
    const value = result[name] ?? (isRequired ? (at(stored, name) ?? {}) : undefined);
    if (value !== undefined)
      result[name] = mapObjects(value, nested, (it) => conform(it, at(nested, "block"), undefined, dummyText));
  }
  return result;
}

/** Whether a configuration may name it. */
export function isArgument(name: string, block: Value | undefined): boolean {
  return isSettable(at(block, "attributes", name)) || at(block, "block_types", name) !== undefined;
}

function isSettable(attribute: Value | undefined): boolean {
  return at(attribute, "required") === true || at(attribute, "optional") === true;
}

function mapObjects(value: Value, nesting: Value, change: (fields: Fields) => Fields): Value {
  const each = (item: Value): Value => (isFields(item) ? change(item) : item);
  if (Array.isArray(value)) return value.map(each);
  if (at(nesting, "nesting_mode") !== "map") return each(value);
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, each(item)]));
}

/** In JSON, an object of a fixed type must have every key. Types are spelt `["set", ["object", {…}]]`. */
function withAllKeys(value: Value, type: Value | undefined): Value {
  const [kind, inner] = itemsOf(type);
  if (Array.isArray(value)) return value.map((item) => withAllKeys(item, inner));
  if (kind !== "object" || !isFields(value)) return value;
  return {
    ...value,
    ...Object.fromEntries(entriesOf(inner).map(([key, it]) => [key, withAllKeys(value[key] ?? null, it)])),
  };
}

function dummyOf(attribute: Value, text: string): Value {
  const type = at(attribute, "type");
  const kind = textOf(itemsOf(type)[0] ?? type ?? at(attribute, "nested_type", "nesting_mode"));
  if (kind === "list" || kind === "set") return itemsOf(type)[1] === "string" ? [text] : [];
  if (kind === "map" || kind === "object" || kind === "single") return {};
  return kind === "bool" ? false : kind === "number" ? 1 : text;
}
