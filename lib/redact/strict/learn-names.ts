import { findValues } from "../edits";
import type { Layers } from "../layers";
import type { Claim } from "../ledger";
import { encode } from "../match/bytes";
import { NO_SEARCH } from "../match/search";
import { type Placement, packPlacements } from "../placed";
import { type Layer, roleOf, type WordPlan } from "../plan";
import { DEFAULT_SETTINGS, type Settings } from "../settings";
import { type Naming, settleNaming } from "./names";

export interface Names {
  layers: Layer[];
  words: WordPlan;
}

/** Whatever the user decides later, the words are numbered as if every kind were removed. */
const EVERYTHING: Settings = { ...DEFAULT_SETTINGS, profile: "strict" };

/** Two passes: one for what is schema and what is a name, and one to number the words that go. */
export async function learnNames(layers: Layers, base: readonly Layer[]): Promise<Names> {
  const { ledger, runScan, cuts } = layers;
  const naming: Naming = { types: new Set(), keys: new Set(), userKeys: new Set(), texts: [] };
  for await (const { types, keys, userKeys, texts } of runScan("naming", undefined, { phase: "learning" })) {
    for (const type of types) naming.types.add(type);
    for (const key of keys) naming.keys.add(key);
    for (const key of userKeys) naming.userKeys.add(key);
    for (const text of texts) naming.texts.push(text);
  }
  const { schema, names, phrases } = settleNaming(naming);

  const basePlan = layers.plan(base, EVERYTHING);
  // The review shows names, so none may hold a credential. Its strange words still go, one by one.
  const holdsCredential = (text: string): boolean =>
    findValues(basePlan, encode(text)).edits.some(({ entry }) => roleOf(basePlan, entry) === "credential");
  const phraseClaims = phrases
    .filter(({ text }) => !ledger.find(text) && !holdsCredential(text))
    .map(({ text, input, line }): Claim => {
      return { kind: "name", value: text, reason: "a name or free text", global: true, isPhrase: true, input, line };
    });
  const phraseLayer = await layers.layerOf(ledger.record(phraseClaims));

  const entries = new Map<string, number>();
  const words: WordPlan = { schema, names, entries };
  const plan = { ...layers.plan([...base, phraseLayer], EVERYTHING), words };
  const claims: Claim[] = [];
  const cutTokens: Placement[] = [];
  for await (const found of runScan("unknownWords", { plan, cuts }, { phase: "learning" })) {
    for (const claim of found.claims) claims.push(claim);
    for (const token of found.cutTokens) cutTokens.push(token);
  }
  const recorded = ledger.record(claims);
  for (const { value, entry } of recorded.entries) entries.set(value.toLowerCase(), entry);
  const placed = packPlacements([...recorded.placements, ...cutTokens]);
  return { layers: [phraseLayer, { search: NO_SEARCH, placed }], words };
}
