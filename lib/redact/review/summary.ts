import { isCredential, KIND_INFO, KINDS } from "../kinds";
import type { Entry } from "../ledger/ledger";
import { removesKind } from "../settings";
import { isRemoved, type State } from "../state";
import type { KindSummary, RedactionSummary } from "./types";

export function summaryOf(listed: readonly Entry[], state: State): RedactionSummary {
  const { settings } = state;
  const kinds = KINDS.map((kind): KindSummary => {
    const found = listed.filter((entry) => entry.kind === kind);
    return {
      kind,
      label: KIND_INFO[kind].label,
      credential: isCredential(kind),
      enabled: removesKind(settings, kind),
      found: found.length,
      removed: found.filter((entry) => isRemoved(state, entry)).length,
    };
  });
  return { profile: settings.profile, kinds, removed: kinds.reduce((sum, { removed }) => sum + removed, 0) };
}
