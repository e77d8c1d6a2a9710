// What the Review screen and `tfsift review` both say.
import type { LeftWord } from "./types";

export const PLACE_NAMES: Record<LeftWord["place"], string> = {
  name: "in a name, key or tag",
  label: "in a label or an id",
  other: "elsewhere",
};

/** Leads up to the values that a lost finding needs, if any are known. */
export function costLead({ needs, isTried }: { needs: readonly unknown[]; isTried: boolean }): string {
  if (needs.length === 0) return "It needs values from other lines, and shows under the credentials profile.";
  return isTried ? "It comes back if you keep" : "These were removed from its lines:";
}

export const NOT_LISTED =
  "Not listed: single characters, and the plain words that always stay, such as prod, db and for.";
