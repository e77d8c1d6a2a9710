import type { Layers } from "./layers";
import { DETECTOR_IDS } from "./learn/detectors";
import { learn } from "./learn/learn";
import type { Claim, Entry, Recorded } from "./ledger";
import type { Sought } from "./match/search";
import { compilePattern } from "./patterns";
import { KEPT_TEXT, type Layer } from "./plan";
import { type Decision, decided, removesKind, type Settings } from "./settings";

/** What the user's decisions add to the plan. */
export interface Chosen {
  layers: Layer[];
  entries: Entry[];
  /** Those of them that go wherever they occur. */
  global: Set<Entry>;
}

/** Throws a `bad-settings` Problem before any work is done. */
export function validatePatterns(settings: Settings): void {
  for (const pattern of decided(settings, "remove-pattern")) compilePattern(pattern);
}

/** Remembers what each decision found, so that only a new key or expression costs a pass over the log. */
export class Choices {
  private readonly recorded = new Map<string, Recorded>();
  private readonly lastLayers = new Map<"removed" | "kept", { key: string; layer: Layer }>();

  constructor(private readonly layers: Layers) {}

  async apply(settings: Settings): Promise<Chosen> {
    const removals = settings.decisions.filter(
      ({ action }) => action.startsWith("remove") && removesKind(settings, "custom"),
    );
    const found: Recorded[] = [];
    for (const decision of removals) found.push(await this.record(decision));
    const global = new Set(found.flatMap(({ sought }) => sought));
    const placements = found.flatMap((it) => it.placements);
    const kept = decided(settings, "keep");
    const keptTexts = kept.map((value): Sought => ({ entry: KEPT_TEXT, kind: "name", value }));

    const layers: Layer[] = [];
    if (removals.length > 0) layers.push(await this.layer("removed", removals, { sought: [...global], placements }));
    if (kept.length > 0) layers.push(await this.layer("kept", kept, { sought: keptTexts, placements: [] }));
    return { layers, entries: found.flatMap(({ entries }) => entries), global };
  }

  private async layer(
    slot: "removed" | "kept",
    source: unknown,
    content: Parameters<Layers["layerOf"]>[0],
  ): Promise<Layer> {
    const key = JSON.stringify(source);
    const last = this.lastLayers.get(slot);
    const layer = last?.key === key ? last.layer : await this.layers.layerOf(content);
    this.lastLayers.set(slot, { key, layer });
    return layer;
  }

  private async record(decision: Decision): Promise<Recorded> {
    const key = `${decision.action} ${decision.text}`;
    const recorded = this.recorded.get(key) ?? this.layers.ledger.record(await this.claimsOf(decision));
    this.recorded.set(key, recorded);
    return recorded;
  }

  private async claimsOf({ action, text }: Decision): Promise<Claim[]> {
    const { runScan, cuts } = this.layers;
    if (action === "remove-key") {
      const { sightings } = await learn(runScan, {
        disabled: DETECTOR_IDS.filter((id) => id !== "own-key"),
        keys: [text],
      });
      return sightings.filter(({ kind }) => kind === "custom");
    }
    if (action === "remove-pattern") {
      const claims: Claim[][] = [];
      for await (const found of runScan("patternMatches", { pattern: text, cuts }, { phase: "searching" }))
        claims.push(found);
      return claims.flat();
    }
    return text.split("\n").map((line) => {
      return { kind: "custom", value: line.trim(), reason: "you chose it", global: true, input: 0, line: 0 };
    });
  }
}
