import { Problem } from "../../base/errors";
import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { isCredential } from "../kinds";
import { type Entry, kindBit } from "../ledger";
import { prepareSearch } from "../match/search";
import { roleOf } from "../plan";
import { rewriteText } from "../rewrite";
import type { RedactScan } from "../scans";
import { isGlobal, isListed, isRemoved, type State } from "../state";
import { Leftovers } from "./leftovers";
import { shortened, type Tally } from "./occurrences";
import type { EntryPage, EntryQuery, EntryRow, KeepDecision, LeftoverGroup, PlaceInContext, PlaceQuery } from "./types";

const PLACEHOLDERS = new RegExp(PLACEHOLDER_SOURCE, "gi");
const ENCODED = /^redacted-encoded-(\d+)$/;
const MOST_LOOKED_UP = 100;

/** The questions of the Review screen. Those that need a pass over the log make it only when asked. */
export class Review {
  private readonly tallies = new WeakMap<State, Map<number, Tally>>();

  constructor(
    private readonly all: readonly Entry[],
    private readonly current: () => State,
    private readonly runScan: RedactScan,
  ) {}

  /** By kind, and within a kind by first position. */
  entries({ kind, search = "", offset = 0, limit = 100 }: EntryQuery = {}): EntryPage {
    const state = this.current();
    const wanted = search.trim().toLowerCase();
    const has = (text: string): boolean => text.toLowerCase().includes(wanted);
    const found = this.all.filter(
      (entry) =>
        (kind === undefined || entry.kind === kind) &&
        isListed(state, entry) &&
        (wanted === "" || has(entry.placeholder) || has(entry.reason) || has(entry.value)),
    );
    found.sort((a, b) => kindBit(a.kind) - kindBit(b.kind));
    return { total: found.length, rows: found.slice(offset, offset + limit).map((entry) => this.rowOf(entry)) };
  }

  /** Makes the rows' counts known, until the next decision. */
  async count(signal?: AbortSignal): Promise<void> {
    await this.tally(signal);
  }

  /** For each entry that is replaced anywhere. */
  async tally(signal?: AbortSignal): Promise<ReadonlyMap<number, Tally>> {
    const state = this.current();
    const known = this.tallies.get(state);
    if (known) return known;
    const tallies = new Map<number, Tally>();
    for await (const found of this.runScan("tally", { plan: state.plan }, { signal, phase: "searching" })) {
      for (const [entry, tally] of found) {
        const earlier = tallies.get(entry);
        if (earlier) earlier.count += tally.count;
        else tallies.set(entry, tally);
      }
    }
    this.tallies.set(state, tallies);
    return tallies;
  }

  /** Where the entry is replaced, and then where its text stays. */
  async places(id: number, { limit = 50, reveal = false, signal }: PlaceQuery = {}): Promise<PlaceInContext[]> {
    const state = this.current();
    const entry = this.entry(id);
    const staysSomewhere = !isRemoved(state, entry) || !isGlobal(state, entry);
    // To list where else a hidden password's word stands would be to show it.
    const showsOthers = staysSomewhere && (reveal || roleOf(state.plan, id) !== "credential");
    const search = prepareSearch(showsOthers ? [entry] : []);
    const tally = showsOthers ? undefined : this.tallies.get(state)?.get(id);
    const expected = Math.min(tally?.count ?? limit, limit);
    const where = (input: number, [, last]: readonly number[]): boolean =>
      !tally || input > tally.input || (input === tally.input && last >= tally.line);

    const replaced: PlaceInContext[] = [];
    const others: PlaceInContext[] = [];
    const args = { plan: state.plan, entry: id, search, limit, reveal };
    for await (const found of this.runScan("placesOf", args, { where, signal, phase: "searching" })) {
      for (const place of found) (place.replaced ? replaced : others).push(place);
      if (replaced.length >= expected && (!showsOthers || others.length >= limit)) break;
      if (others.length >= limit && !isRemoved(state, entry)) break;
    }
    return [...replaced.slice(0, limit), ...others.slice(0, limit)];
  }

  /** What survives, by key, the most suspicious first. */
  async leftovers(signal?: AbortSignal): Promise<LeftoverGroup[]> {
    const all = new Leftovers();
    const { plan } = this.current();
    for await (const groups of this.runScan("leftovers", { plan }, { signal, phase: "searching" })) all.merge(groups);
    return all.groups();
  }

  /** The entries of the placeholders in a text, such as a sentence that a maintainer wrote. */
  lookUp(text: string): EntryRow[] {
    const state = this.current();
    const lowered = text.toLowerCase();
    const quoted = [...new Set(lowered.match(PLACEHOLDERS))].slice(0, MOST_LOOKED_UP);
    const encoded = quoted.map((it) => Number(ENCODED.exec(it)?.[1]) - state.plan.firstEncoded);
    const isQuoted = ({ entry, placeholder }: Entry): boolean => {
      const own = placeholder.toLowerCase();
      // A host's plain labels and an id's prefix are part of its placeholder, and may be left out of the quote.
      const fits = (it: string): boolean =>
        own === it ||
        (own.endsWith(it) && (lowered.includes(own) || /[-_]/.test(own.charAt(own.length - it.length - 1))));
      return encoded.includes(entry) || quoted.some(fits);
    };
    return this.all
      .filter((entry) => isListed(state, entry) && isQuoted(entry))
      .sort((a, b) => b.placeholder.length - a.placeholder.length)
      .map((entry) => this.rowOf(entry));
  }

  reveal(id: number): string {
    return this.entry(id).value;
  }

  keepDecision(id: number): KeepDecision {
    const { kind, value, placeholder } = this.entry(id);
    return isCredential(kind) ? { action: "keep-credential", text: placeholder } : { action: "keep", text: value };
  }

  private entry(id: number): Entry {
    if (!this.all[id]) throw new Problem("bad-request", "That value is not one of this log.");
    return this.all[id];
  }

  private rowOf(entry: Entry): EntryRow {
    const state = this.current();
    const { entry: id, kind, value, reason } = entry;
    const tallies = this.tallies.get(state);
    const { input, line } = entry.line > 0 ? entry : (tallies?.get(id) ?? entry);
    return {
      id,
      kind,
      placeholder: entry.isPhrase ? shortened(rewriteText(state.plan, value)) : entry.placeholder,
      original: isCredential(kind) ? undefined : shortened(value),
      reason,
      global: isGlobal(state, entry) || kind === "name",
      removed: isRemoved(state, entry),
      kept: roleOf(state.plan, id) === "kept",
      input,
      line,
      count: tallies && (tallies.get(id)?.count ?? 0),
    };
  }
}
