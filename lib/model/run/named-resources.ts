import { distinct } from "../../base/lists";
import { withoutKeys } from "../../parse/plan/address";
import type { Run } from "./picture";

/** Every resource that a run names, in order of appearance. A block is left out where an instance of it is named. */
export function resourcesNamedBy({ plans, steps, diagnostics, remarks, graphAddresses }: Run): string[] {
  const subjects = [...plans.flatMap((plan) => [...plan.changes, ...plan.drift]), ...steps, ...diagnostics, ...remarks];
  const addresses = distinct([...subjects.map(({ address }) => address || undefined), ...graphAddresses]);
  const expanded = new Set(addresses.flatMap(blocksOf));
  return addresses.filter((address) => !expanded.has(address));
}

/** The graph names the block of `module.a["k"].x_y.z[0]` both with and without the module's key. */
function blocksOf(address: string): string[] {
  if (!address.includes("[")) return [];
  const inModule = address.replace(/\[(?:"(?:[^"\\]|\\.)*"|\d+)\]$/, "");
  return inModule === address ? [withoutKeys(address)] : [withoutKeys(address), inModule];
}
