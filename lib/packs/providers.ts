import { BUILT_IN_PACKS } from "./built-in";
import { type DebugSwitch, type Pack, providersOf } from "./pack";

// What the packs say of one provider. `given` are the user's, and count before those that are built in.

export function debugSwitchOf(provider: string | undefined, given: readonly Pack[]): DebugSwitch | undefined {
  return packsFor(provider, given).findLast(({ debug }) => debug)?.debug;
}

/** Such as `ACME_DEBUG=true`, to put before a command. */
export function assignmentsOf(debug: DebugSwitch | undefined): string[] {
  return Object.entries(debug?.variables ?? {}).map(([name, value]) => `${name}=${value}`);
}

/** It calls no API, so it has no traffic to log. */
export function isOffline(provider: string, given: readonly Pack[] = []): boolean {
  return packsFor(provider, given).some(({ offline }) => offline);
}

export function packsFor(provider: string | undefined, given: readonly Pack[]): Pack[] {
  return [...BUILT_IN_PACKS, ...given].filter((pack) => providersOf(pack).includes(provider ?? ""));
}
