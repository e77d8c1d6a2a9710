import { BUILT_IN_PACKS } from "../../../packs/built-in";
import type { Pack } from "../../../packs/pack";

/**
 * What the labels before a vendor's domain mean. `shared`: they are the same for every customer.
 * `services`: the last names a service, and any before it the customer. `tenants`: any may name the customer.
 */
export type VendorLayout = "shared" | "services" | "tenants";

/** By domain. `github.*` stands for that name under any ending. */
export type Layouts = ReadonlyMap<string, VendorLayout>;

export function layoutsOf(packs: readonly Pack[]): Layouts {
  const lists = packs.flatMap(({ hosts = {} }) => Object.entries(hosts) as [VendorLayout, string[]][]);
  return new Map(lists.flatMap(([layout, domains]) => domains.map((domain) => [domain, layout])));
}

const BUILT_IN = layoutsOf(BUILT_IN_PACKS);
const NAMES = new Set([...BUILT_IN.keys()].flatMap((domain) => (domain.endsWith(".*") ? domain.slice(0, -2) : [])));

const EVERYWHERE = ["terraform", "hashicorp", "opentofu", "amazonaws", "googleapis", "github", "gitlab", "golang"];

/** What is built in counts before what is `given`. */
export function vendorLayout(domain: string, label: string, given?: Layouts): VendorLayout | undefined {
  if (/^awsdns-|^azure-dns|\.(?:google|goog|microsoft|arpa)$/.test(domain)) return "shared";
  // A torn line may start in the middle of a host that every log holds.
  if (label.length >= 5 && EVERYWHERE.some((name) => name !== label && name.endsWith(label))) return "shared";
  const layoutIn = (layouts?: Layouts): VendorLayout | undefined => layouts?.get(domain) ?? layouts?.get(`${label}.*`);
  return layoutIn(BUILT_IN) ?? (domain.endsWith(".aws") ? "services" : layoutIn(given));
}

export function isVendorName(word: string): boolean {
  return NAMES.has(word.toLowerCase());
}
