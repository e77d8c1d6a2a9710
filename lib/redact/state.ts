import type { RedactedSource } from "../source/source";
import type { Entry } from "./ledger";
import { isReplaced, type RewritePlan, roleOf } from "./plan";
import type { Settings } from "./settings";

/** A redaction under one set of settings. It never changes, so work that is under way can finish with it. */
export interface State {
  settings: Settings;
  plan: RewritePlan;
  sources: RedactedSource[];
  /** Entries that a decision removes wherever they occur. */
  chosenGlobal: ReadonlySet<Entry>;
}

/** Not what was found for a decision or a profile that no longer stands, or does not stand yet. */
export function isListed({ plan }: State, { entry, kind }: Entry): boolean {
  if (entry >= plan.roles.length) return false;
  return (kind !== "custom" && kind !== "name") || roleOf(plan, entry) !== "off";
}

export function isRemoved({ plan }: State, { entry }: Entry): boolean {
  const role = roleOf(plan, entry);
  return role === "phrase" || isReplaced(role);
}

export function isGlobal({ chosenGlobal }: State, entry: Entry): boolean {
  return entry.kind === "custom" ? chosenGlobal.has(entry) : entry.global || chosenGlobal.has(entry);
}
