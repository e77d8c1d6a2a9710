import { typeOfAddress } from "../../parse/plan/address";
import type { Finding } from "../../rules/rule";

/** What a slice is about. */
export class Subject {
  readonly resources: ReadonlySet<string>;

  constructor(
    resources: Iterable<string>,
    readonly providers: readonly string[],
    readonly findings: readonly Finding[],
  ) {
    this.resources = new Set([...resources, ...findings.flatMap((finding) => finding.resources)]);
  }

  covers(address: string | undefined): boolean {
    if (address === undefined) return false;
    return (
      enclosingAddresses(address).some((enclosing) => this.resources.has(enclosing)) ||
      this.providers.some((provider) => isOfProvider(address, provider))
    );
  }

  coversProvider(provider: string | undefined): boolean {
    return provider !== undefined && this.providers.includes(provider);
  }

  isChosen({ rule, key }: Finding): boolean {
    return this.findings.some((chosen) => chosen.rule === rule && chosen.key === key);
  }

  concerns(finding: Finding): boolean {
    return this.isChosen(finding) || finding.resources.some((address) => this.covers(address));
  }

  including(resources: Iterable<string>): Subject {
    return new Subject([...this.resources, ...resources], this.providers, this.findings);
  }
}

/** The address itself and each start of it that ends before a dot or an index: its modules, its whole resource. */
export function enclosingAddresses(address: string): string[] {
  return [address, ...Array.from(address.matchAll(/[.[]/g), ({ index }) => address.slice(0, index))];
}

/** A type starts with its provider's name, or with the first word of it: `google-beta` serves `google_` types. */
function isOfProvider(address: string, provider: string): boolean {
  const [prefix] = typeOfAddress(address)
    .replace(/^data\./, "")
    .split("_");
  return prefix === provider || prefix === provider.split("-")[0];
}
