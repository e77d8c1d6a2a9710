import { type Cuts, whereCut } from "./cuts";
import { isCredential, KINDS } from "./kinds";
import { type Entry, kindBit, type Ledger, type Recorded } from "./ledger";
import { prepareSearch, type Sought } from "./match/search";
import { packPlacements } from "./placed";
import { type Layer, type RewritePlan, ROLES, type Role } from "./plan";
import type { RedactScan } from "./scans";
import { decided, removesKind, type Settings } from "./settings";

/** Turns the ledger's entries into what workers rewrite by. */
export class Layers {
  constructor(
    readonly ledger: Ledger,
    readonly runScan: RedactScan,
    readonly cuts: Cuts,
  ) {}

  /** Reads nothing of the log but its records with cuts. */
  async layerOf({ sought, placements }: Pick<Recorded, "placements"> & { sought: readonly Sought[] }): Promise<Layer> {
    const { runScan, cuts } = this;
    const search = prepareSearch(sought);
    const across = [];
    if (sought.length > 0 && cuts.size > 0) {
      const options = whereCut(cuts, sought.length);
      for await (const found of runScan("acrossCuts", { search, cuts }, options)) across.push(found);
    }
    return { search, placed: packPlacements(placements.concat(across.flat())) };
  }

  /** `chosen` are the entries that the user's decisions remove. */
  plan(layers: readonly Layer[], settings: Settings, chosen: Iterable<Entry> = []): RewritePlan {
    const { ledger } = this;
    const enabled = KINDS.reduce((bits, kind) => (removesKind(settings, kind) ? bits | kindBit(kind) : bits), 0);
    const roles = new Uint8Array(ledger.entries.length);
    const give = ({ entry }: Entry, role: Role): void => {
      roles[entry] = ROLES.indexOf(role);
    };
    const keptCredentials = new Set(decided(settings, "keep-credential"));
    for (const entry of ledger.entries) {
      if ((entry.kinds & enabled) === 0) continue;
      if (isCredential(entry.kind)) give(entry, keptCredentials.has(entry.placeholder) ? "kept" : "credential");
      else give(entry, entry.isPhrase ? "phrase" : "identifier");
    }
    for (const entry of chosen) {
      if (!isCredential(entry.kind)) give(entry, "chosen");
      else if (!keptCredentials.has(entry.placeholder)) give(entry, "credential");
    }
    for (const text of decided(settings, "keep")) {
      const entry = ledger.find(text);
      if (entry) give(entry, "kept");
    }
    return {
      layers,
      roles,
      placeholders: ledger.packPlaceholders(),
      firstEncoded: ledger.firstEncoded,
      words: undefined,
    };
  }
}
