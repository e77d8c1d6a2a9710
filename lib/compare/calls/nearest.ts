import { groupBy } from "../../base/group";
import type { Key } from "../align";
import type { Call } from "./calls";

export type Nearest = (call: Call) => Call | undefined;

const KINSHIPS: Key<Call>[] = [
  ({ resource }) => resource,
  ({ exchange }) => exchange.host || undefined,
  ({ exchange }) => exchange.provider,
];

/** For one of `own` that `others` lack: their call at the same point of the work on that resource, host or provider. */
export function nearestAmong(others: readonly Call[], own: readonly Call[]): Nearest {
  const kins = KINSHIPS.map((kinship) => ({ kinship, theirs: groupBy(others, kinship), ours: groupBy(own, kinship) }));
  return (call) => {
    for (const { kinship, theirs, ours } of kins) {
      const kin = kinship(call) ?? "";
      const calls = theirs.get(kin);
      if (calls) return calls[Math.min(ours.get(kin)?.indexOf(call) ?? 0, calls.length - 1)];
    }
    return undefined;
  };
}
