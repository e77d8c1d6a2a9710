import { remembered } from "../../base/once";

/** The characters of an HCL identifier, as the inside of a class, for the `u` flag. */
export const IDENTIFIER_CHARS = String.raw`\p{L}\p{M}\p{N}_\-`;

const NAME = `[${IDENTIFIER_CHARS}]+`;
const TYPE = String.raw`[\p{L}_][${IDENTIFIER_CHARS}]*`;
/** A reporter may have typed anything over a key, or lost its quotes. */
const KEY = String.raw`\[(?:"(?:[^"\\]|\\.)*"|[^\]"\s]*)\]`;
const MODULES = String.raw`(?:module\.${NAME}(?:${KEY})?\.)*`;

/** The source of a pattern for a resource instance's address, for the `u` flag. Terraform 0.11 writes `.0` for `[0]`. */
export const ADDRESS = String.raw`${MODULES}(?:(?:data|ephemeral|action)\.)?${TYPE}\.${NAME}(?:\.\d+)?(?:${KEY})?`;

const WHOLE = new RegExp(`^${ADDRESS}$`, "u");
const LEADING_MODULES = new RegExp(`^${MODULES}`, "u");
const KEYS = new RegExp(KEY, "g");
const NOT_RESOURCES = /^(?:var|local|output|provider|module|meta|root|check)\./;
const MODES = ["data", "ephemeral", "action"] as const;

export interface AddressParts {
  mode: "resource" | (typeof MODES)[number];
  type: string;
  name: string;
}

export const isResourceAddress = remembered(
  (text: string): boolean => WHOLE.test(text) && !NOT_RESOURCES.test(text.replace(LEADING_MODULES, "")),
);

export const addressParts = remembered((address: string): Readonly<AddressParts> => {
  const parts = address.replace(LEADING_MODULES, "").split("[", 1)[0].split(".");
  const mode = parts.length > 2 ? MODES.find((it) => it === parts[0]) : undefined;
  const [type, name = ""] = mode ? parts.slice(1) : parts;
  return { mode: mode ?? "resource", type, name };
});

/** The type, after its mode unless that is `resource`: `data.x_thing`. */
export function typeOfAddress(address: string): string {
  const { mode, type } = addressParts(address);
  return mode === "resource" ? type : `${mode}.${type}`;
}

export function isDataSource(address: string): boolean {
  return addressParts(address).mode === "data";
}

/** The address as a `.tf` file knows it: without modules and instance keys. */
export function configAddress(address: string): string {
  return `${typeOfAddress(address)}.${addressParts(address).name}`;
}

/** The address in the name of a graph's node, such as `x_thing.a["k"] (destroy)`. */
export function vertexAddress(vertex: string): string | undefined {
  const name = vertex.replaceAll('\\"', '"').replace(/ \([a-z\d ]+\)$/, "");
  return isResourceAddress(name) ? name : undefined;
}

/** The `for_each` keys of its modules and of itself. */
export function stringKeysOf(address: string): string[] {
  return (address.match(KEYS) ?? []).flatMap((key) => (key[1] === '"' ? key.slice(2, -2) : []));
}

/** The address of the block, with its modules: `module.a.x_thing.b` for `module.a["k"].x_thing.b[0]`. */
export function withoutKeys(address: string): string {
  return address.replace(KEYS, "");
}
