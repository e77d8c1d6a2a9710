import { remembered } from "../../base/once";

const KEY = /\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g;
const BARE_ADDRESS = /^[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)+$/u;
const MODULES = /^(?:module\.[^.]+\.)+/;

export interface AddressParts {
  mode: "resource" | "data";
  type: string;
  name: string;
}

export function isAddress(text: string): boolean {
  return BARE_ADDRESS.test(text.replace(KEY, ""));
}

export const addressParts = remembered((address: string): Readonly<AddressParts> => {
  const parts = address.replace(KEY, "").replace(MODULES, "").split(".");
  const mode = parts[0] === "data" && parts.length > 2 ? "data" : "resource";
  const [type, name = ""] = mode === "data" ? parts.slice(1) : parts;
  return { mode, type, name };
});

/** The address as a `.tf` file knows it: without modules and instance keys. */
export function configAddress(address: string): string {
  const { mode, type, name } = addressParts(address);
  return `${mode === "data" ? "data." : ""}${type}.${name}`;
}
