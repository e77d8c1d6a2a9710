import { remembered } from "../../base/once";
import { addressParts } from "../../parse/plan/address";

const NAME = String.raw`[\p{L}_][\p{L}\d_-]*`;
const KEY = String.raw`(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`;

/** The source of a pattern for a resource instance's address, for the `u` flag. Terraform 0.11 writes `.0` for `[0]`. */
export const ADDRESS = String.raw`(?:module\.${NAME}${KEY}\.)*(?:data\.|ephemeral\.)?${NAME}\.[\p{L}\d_-]+(?:\.\d+)?${KEY}`;

const WHOLE = new RegExp(`^${ADDRESS}$`, "u");
const MODULES = new RegExp(String.raw`^(?:module\.${NAME}${KEY}\.)*`, "u");
const NOT_RESOURCES = /^(?:var|local|output|provider|module|meta|root|check)\./;

export const isResourceAddress = remembered(
  (text: string): boolean => WHOLE.test(text) && !NOT_RESOURCES.test(text.replace(MODULES, "")),
);

/** The resource's type, with `data.` before that of a data source. */
export function typeOfAddress(address: string): string {
  const { mode, type } = addressParts(address);
  return mode === "data" ? `data.${type}` : type;
}

export function isDataSource(address: string): boolean {
  return addressParts(address).mode === "data";
}

/** The address in the name of a graph's node, such as `x_thing.a["k"] (destroy)`. */
export function vertexAddress(vertex: string): string | undefined {
  const name = vertex.replaceAll('\\"', '"').replace(/ \([a-z\d ]+\)$/, "");
  return isResourceAddress(name) ? name : undefined;
}
