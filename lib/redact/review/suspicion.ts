import { keyRole } from "../learn/key-roles";
import { looksLikePassword } from "../learn/passwords";
import { looksRandom } from "../learn/randomness";
import { PLACEHOLDER } from "../placeholders";
import { type Lexicon, runsOf, unknownParts } from "../strict/tokens";

export interface Suspicion {
  suspicion: number;
  reason: string;
}

const EMPTY: Lexicon = { schema: new Set(), names: new Set() };
const LONGEST_JUDGED = 2000;

export function suspicionOf(key: string, whole: string): Suspicion {
  const value = whole.slice(0, LONGEST_JUDGED).replace(PLACEHOLDER, " ").trim();
  const strange = runsOf(value).filter((run) => unknownParts(EMPTY, run).length > 0);
  if (strange.length === 0) return { suspicion: 0, reason: "" };
  if (keyRole(key).is === "secret") return { suspicion: 90, reason: "its key sounds secret" };
  if (strange.some(looksRandom) || looksLikePassword(value)) return { suspicion: 70, reason: "looks random" };
  return { suspicion: 20, reason: "has words that are not in the vocabulary" };
}
