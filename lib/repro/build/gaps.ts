// What a replay would ask for, and the log cannot answer.
import { groupBy } from "../../base/group";
import type { Pack } from "../../packs/pack";
import { assignmentsOf, debugSwitchOf, isOffline } from "../../packs/providers";
import { counted } from "../../text/format";
import { callName, flawOf, type RecordedCall } from "../calls";

/** `refreshed` has the addresses that a replay will read, by provider. Gives a sentence or two for each gap. */
export function gapsOf(
  refreshed: ReadonlyMap<string, readonly string[]>,
  calls: readonly RecordedCall[],
  packs: readonly Pack[] = [],
): string[] {
  return [...refreshed].flatMap(([provider, addresses]) => {
    if (isOffline(provider, packs)) return [];
    const own = calls.filter((call) => (call.provider ?? provider) === provider);
    if (own.length === 0)
      return [`The log shows no request of the ${provider} provider. ${adviceFor(provider, packs)}`];
    const needed = own.filter(({ resource }) => !resource || addresses.includes(resource.address));
    const flawed = needed.flatMap((call) => {
      const flaw = flawOf(call);
      return flaw ? [{ call, flaw }] : [];
    });
    return Array.from(
      groupBy(flawed, ({ flaw }) => flaw),
      ([flaw, [{ call }, ...others]]) => {
        const more = others.length > 0 ? `, as with ${counted(others.length, "more request")}` : "";
        return `The answer to ${callName(call)} ${flaw}${more}. ${adviceFor(provider, packs)}`;
      },
    );
  });
}

function adviceFor(provider: string, packs: readonly Pack[]): string {
  const debug = debugSwitchOf(provider, packs);
  const variables = debug?.writesFiles ? "" : assignmentsOf(debug).join(" ");
  if (variables) return `Capture the plan again with ${variables}, which tfsift run sets.`;
  if (debug?.setting) return `Capture the plan again with ${debug.setting} in the provider's block.`;
  return `No switch is known that makes the ${provider} provider log more than TF_LOG=DEBUG does.`;
}
