import type { Pack } from "../packs/pack";
import { parsePack } from "../packs/parse";

export const ISSUE = { title: "Things lose their colour", link: "https://bugs.example.com/acme/17" };

/** The text of a pack for the provider `acme`, which the drawn logs use. */
export function packText(fields: object = {}): string {
  return JSON.stringify({ tfsift: "pack", format: 1, name: "acme", ...fields });
}

export function packOf(fields: object): Pack {
  return parsePack(packText(fields));
}
