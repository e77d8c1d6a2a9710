import type { InferOutput } from "valibot";
import type { PACK_SCHEMA } from "./schema";

/** What is known of one vendor. Plain data, which `schema.ts` describes. */
export type Pack = InferOutput<typeof PACK_SCHEMA>;
export type KnownIssue = NonNullable<Pack["knownIssues"]>[number];
export type DebugSwitch = NonNullable<Pack["debug"]>;

/** The key may stand anywhere, since an editor or `jq -S` may have moved it. */
const PACK_MARK = /(?<!\\)"tfsift"\s*:\s*"pack"/;

export const MOST_PACK_BYTES = 1_000_000;

/** Tells a pack from settings and from a log, without the code that reads one. */
export function isPackText(text: string): boolean {
  return /^\s*\{\s*"/.test(text) && PACK_MARK.test(text);
}

export function providersOf({ providers, name }: Pack): readonly string[] {
  return providers ?? [name];
}

/** A later pack takes the place of an earlier one of its name. */
export function withPack(packs: readonly Pack[], pack: Pack): Pack[] {
  return [...packs.filter(({ name }) => name !== pack.name), pack];
}

export function packTitle({ name, version }: Pack): string {
  return version ? `${name} ${version}` : name;
}
