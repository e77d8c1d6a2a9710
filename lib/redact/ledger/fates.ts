import { REACHES, type Reach } from "../claim";
import { isCredential, KIND_INFO, KINDS, type KindInfo } from "../kinds";
import { FATES, type Fate, type Replacements } from "../rewrite/replacements";
import { removesKind, type Settings } from "../settings";
import type { Applied } from "./decisions";
import { type Entry, kindBit, type Ledger, type Recorded, STRICT_BIT, wider } from "./ledger";

function bitsOf(group: KindInfo["group"]): number {
  return KINDS.reduce((bits, kind) => (KIND_INFO[kind].group === group ? bits | kindBit(kind) : bits), 0);
}

const CREDENTIALS = bitsOf("credential");
const IDENTIFIERS = bitsOf("identifier");

function enabledBits(settings: Settings): number {
  const bits = KINDS.reduce((sum, kind) => (removesKind(settings, kind) ? sum | kindBit(kind) : sum), 0);
  return settings.profile === "strict" && bits & kindBit("name") ? bits | STRICT_BIT : bits;
}

function fateByKinds(kinds: number, enabled: number, isPhrase: boolean): Fate {
  if (kinds & enabled & CREDENTIALS) return "credential";
  if (kinds & enabled & IDENTIFIERS) return "identifier";
  if (kinds & (CREDENTIALS | IDENTIFIERS)) return "spared";
  if (!(kinds & enabled)) return "off";
  return isPhrase ? "phrase" : "word";
}

/**
 * What becomes of every entry. The profile and the kinds decide first, then what was carried from an earlier log, and
 * then each decision in its order, so the last about a value wins. Review, Log and every export derive from this.
 */
export function decideFates(
  ledger: Ledger,
  settings: Settings,
  carried: Recorded | undefined,
  decisions: readonly Applied[],
): Pick<Replacements, "fates" | "reaches"> {
  const { entries } = ledger;
  const enabled = enabledBits(settings);
  const [fates, reaches] = [new Uint8Array(entries.length), new Uint8Array(entries.length)];
  const give = ({ entry }: Entry, fate: Fate, reach: Reach = "placed"): void => {
    fates[entry] = FATES.indexOf(fate);
    reaches[entry] = REACHES.indexOf(wider(reach, REACHES[reaches[entry]]));
  };
  for (const entry of entries) {
    const fate = fateByKinds(entry.kinds, enabled, entry.isPhrase === true);
    const counting = fate === "spared" ? entry.kinds : enabled;
    give(entry, fate, entry.everywhere & counting ? entry.reach : entry.inPhrases & counting ? "phrases" : "placed");
  }
  for (const [entry, reach] of carried?.reaches ?? []) {
    if (removesKind(settings, entry.kind)) give(entry, fateByKinds(kindBit(entry.kind), enabled, false), reach);
  }
  for (const { decision, recorded } of decisions) {
    for (const [entry, reach] of recorded?.reaches ?? [])
      give(entry, isCredential(entry.kind) ? "credential" : "chosen", reach);
    const kept = keptBy(decision, ledger);
    if (kept) give(kept, "kept");
  }
  return { fates, reaches };
}

function keptBy({ action, text }: Applied["decision"], ledger: Ledger): Entry | undefined {
  if (action === "keep-credential") return ledger.entries.find(({ placeholder }) => placeholder === text);
  return action === "keep" ? ledger.find(text) : undefined;
}
