import type { Sought } from "../claim";
import { type Cuts, whereCut } from "../rewrite/cuts";
import { type Placement, packPlacements } from "../rewrite/placed";
import { KEPT_TEXT, type Layer } from "../rewrite/replacements";
import { prepareSearch } from "../rewrite/search";
import type { RedactScan } from "../scans";
import type { Recorded } from "./ledger";

/** Turns what the ledger recorded into what workers search for. */
export class Layers {
  private readonly known = new WeakMap<Recorded, Promise<Layer>>();

  constructor(
    private readonly runScan: RedactScan,
    private readonly cuts: Cuts,
  ) {}

  /** The policy's layer is large and made once. It takes the placements, and holds them in far less memory. */
  of(recorded: Recorded): Promise<Layer> {
    const layer =
      this.known.get(recorded) ?? this.joined([{ ...recorded, placements: recorded.placements.splice(0) }], []);
    this.known.set(recorded, layer);
    return layer;
  }

  /** Reads nothing of the log but its records with cuts. */
  async joined(all: readonly Recorded[], keptTexts: readonly string[]): Promise<Layer> {
    const { runScan, cuts } = this;
    const sought: Sought[] = keptTexts.map((value) => ({ entry: KEPT_TEXT, kind: "name", value, reach: "words" }));
    for (const { reaches } of all) {
      for (const [{ entry, kind, value, isPhrase }, reach] of reaches) {
        if (reach !== "placed") sought.push({ entry, kind, value, reach, isPhrase });
      }
    }
    const search = prepareSearch(sought);
    const placements: Placement[][] = all.map((recorded) => recorded.placements);
    if (sought.length > 0 && cuts.size > 0) {
      const parts = new Set(sought.filter(({ reach }) => reach === "phrases").map(({ entry }) => entry));
      const scan = runScan("acrossCuts", { search, cuts, parts }, whereCut(cuts, sought.length));
      for await (const found of scan) placements.push(found);
    }
    return { search, placed: packPlacements(placements.flat()) };
  }
}
