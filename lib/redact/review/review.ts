import { Problem } from "../../base/errors";
import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { isCredential, LISTED_KINDS } from "../kinds";
import type { Entry, Ledger } from "../ledger/ledger";
import type { SparedClaim } from "../policy/settings/pack-sparing";
import type { Tallied } from "../policy/words/owner-words";
import { fateOf, placeholderOf } from "../rewrite/replacements";
import { prepareSearch, type Search } from "../rewrite/search";
import type { RedactScan } from "../scans";
import { removesKind } from "../settings";
import { isGlobal, isListed, isRemoved, type State } from "../state";
import { credentialTest } from "./credentials";
import { leftWords, standsOutsidePhrases } from "./left";
import { addTallies, type Census, shortened, sumTallies, type Tally } from "./occurrences";
import type {
  EntryPage,
  EntryQuery,
  EntryRow,
  KeepDecision,
  LeftWord,
  PlaceInContext,
  PlaceQuery,
  SparedValue,
} from "./types";

const PLACEHOLDERS = new RegExp(PLACEHOLDER_SOURCE, "gi");
const ENCODED = /^redacted-encoded-(\d+)$/;
const MOST_LOOKED_UP = 100;

/** The questions of the Review screen. Those that need a pass over the log make it only when asked. */
export class Review {
  private readonly censuses = new WeakMap<State, Census>();
  private readonly completed = new WeakSet<State>();
  /** Entries that a pass has met in the log, under any settings. So a decision never reorders the list. */
  private readonly met = new Set<number>();
  private readonly all: readonly Entry[];

  constructor(
    private readonly ledger: Ledger,
    private readonly words: readonly Tallied[],
    private readonly sparedClaims: readonly SparedClaim[],
    private readonly current: () => State,
    private readonly runScan: RedactScan,
  ) {
    this.all = ledger.entries;
  }

  listed(): Entry[] {
    const state = this.current();
    return this.all.filter((entry) => isListed(state, entry) && this.isInLog(entry));
  }

  /**
   * Makes the list and the summary whole. Some values come from the settings or the project's files, and only a pass
   * over the log tells whether they occur.
   */
  async complete(signal?: AbortSignal): Promise<void> {
    const state = this.current();
    if (this.completed.has(state) || this.censuses.has(state)) return;
    if (this.all.some((entry) => !this.isInLog(entry) && isListed(state, entry))) await this.tally(signal);
    this.completed.add(state);
  }

  /** By kind, and within a kind by first position. */
  entries({ kind, search = "", offset = 0, limit = 100 }: EntryQuery = {}): EntryPage {
    const wanted = search.trim().toLowerCase();
    const has = (text: string): boolean => text.toLowerCase().includes(wanted);
    const found = this.listed().filter(
      (entry) =>
        (kind === undefined || entry.kind === kind) &&
        (wanted === "" || has(entry.placeholder) || has(entry.reason) || has(entry.value)),
    );
    found.sort((a, b) => LISTED_KINDS.indexOf(a.kind) - LISTED_KINDS.indexOf(b.kind));
    return { total: found.length, rows: found.slice(offset, offset + limit).map((entry) => this.rowOf(entry)) };
  }

  /** Makes the rows' counts known, until the next decision. */
  async count(signal?: AbortSignal): Promise<void> {
    const state = this.current();
    if (this.censuses.has(state)) return;
    const placed = this.all
      .filter(
        (entry) => isListed(state, entry) && ["placed", "phrases"].includes(entry.reach) && !isGlobal(state, entry),
      )
      .map((entry): Entry => ({ ...entry, reach: "words" }));
    const args = { replacements: state.replacements, placedOnly: prepareSearch(placed) };
    const sums: Census = { replaced: new Map(), staying: new Map() };
    for await (const { replaced, staying } of this.runScan("census", args, { signal, phase: "searching" })) {
      addTallies(sums.replaced, replaced);
      addTallies(sums.staying, staying);
    }
    this.meet(sums.replaced);
    this.meet(sums.staying);
    this.censuses.set(state, sums);
  }

  /** For each entry that is replaced anywhere. */
  async tally(signal?: AbortSignal): Promise<ReadonlyMap<number, Tally>> {
    const { replacements } = this.current();
    const tallies = await sumTallies(this.runScan("tally", { replacements }, { signal, phase: "searching" }));
    this.meet(tallies);
    return tallies;
  }

  /** It reads no further than the first place. */
  async replacesAny(entries: readonly Entry[]): Promise<boolean> {
    const { replacements } = this.current();
    for await (const tallies of this.runScan("tally", { replacements }, { phase: "searching" })) {
      this.meet(tallies);
      if (entries.some(({ entry }) => tallies.has(entry))) return true;
    }
    return false;
  }

  /** Where the entry is replaced, and then where its text stays. */
  places(id: number, query: PlaceQuery = {}): Promise<PlaceInContext[]> {
    const state = this.current();
    const entry = this.entry(id);
    const staysSomewhere =
      !isRemoved(state, entry) || !isGlobal(state, entry) || this.censuses.get(state)?.staying.has(id) === true;
    // To list where else a hidden password's word stands would be to show it.
    const showsOthers = staysSomewhere && (query.reveal || fateOf(state.replacements, id) !== "credential");
    return this.findPlaces(
      isRemoved(state, entry) ? id : undefined,
      showsOthers ? prepareSearch([{ ...entry, reach: "words" }]) : undefined,
      query,
    );
  }

  /** Where a word stays. */
  placesOfWord(value: string, query: PlaceQuery = {}): Promise<PlaceInContext[]> {
    return this.findPlaces(undefined, prepareSearch([{ entry: 0, kind: "name", value, reach: "words" }]), query);
  }

  /** Each distinct word that stays in the owner's slots, those of names first. */
  async left(signal?: AbortSignal): Promise<LeftWord[]> {
    const state = this.current();
    const words = this.words.filter((word) => {
      const entry = this.ledger.find(word.text);
      return !entry || !isRemoved(state, entry) || (!isGlobal(state, entry) && standsOutsidePhrases(word));
    });
    return leftWords(
      words,
      await this.tallyLeft(
        words.map(({ text }) => text),
        signal,
      ),
    );
  }

  /** Each value that stands in the output, and would go under these settings if it were not for a pack. */
  async spared(signal?: AbortSignal): Promise<SparedValue[]> {
    const { settings } = this.current();
    const wouldGo = this.sparedClaims.filter(
      ({ kind, isStrict }) => removesKind(settings, kind) && (!isStrict || settings.profile === "strict"),
    );
    const claims = [...new Map(wouldGo.map((claim) => [claim.value.toLowerCase(), claim])).values()];
    if (claims.length === 0) return [];
    const tallies = await this.tallyLeft(
      claims.map(({ value }) => value),
      signal,
    );
    return [...tallies]
      .map(([index, tally]) => ({ text: claims[index].value, pack: claims[index].pack, ...tally }))
      .sort((a, b) => a.input - b.input || a.line - b.line);
  }

  /** The entries of the placeholders in a text, such as a sentence that a maintainer wrote. */
  lookUp(text: string): EntryRow[] {
    const state = this.current();
    const lowered = text.toLowerCase();
    const quoted = [...new Set(lowered.match(PLACEHOLDERS))].slice(0, MOST_LOOKED_UP);
    const encoded = quoted.map((it) => Number(ENCODED.exec(it)?.[1]) - state.replacements.firstEncoded);
    const isQuoted = ({ entry }: Entry): boolean => {
      const own = placeholderOf(state.replacements, entry).toLowerCase();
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

  row(id: number): EntryRow {
    return this.rowOf(this.entry(id));
  }

  /** For what is printed or saved, which must hold no credential. */
  credentialTest(): (text: string) => boolean {
    return credentialTest(this.all, this.current());
  }

  reveal(id: number): string {
    return this.entry(id).value;
  }

  keepDecision(id: number): KeepDecision {
    const { kind, value, placeholder } = this.entry(id);
    return isCredential(kind) ? { action: "keep-credential", text: placeholder } : { action: "keep", text: value };
  }

  /** By the index of each text that stays somewhere. */
  private tallyLeft(texts: readonly string[], signal?: AbortSignal): Promise<Map<number, Tally>> {
    const search = prepareSearch(texts.map((value, entry) => ({ entry, kind: "name", value, reach: "words" })));
    const args = { replacements: this.current().replacements, search };
    return sumTallies(this.runScan("wordsLeft", args, { signal, phase: "searching" }));
  }

  private async findPlaces(
    entry: number | undefined,
    others: Search | undefined,
    { limit = 50, reveal = false, signal }: PlaceQuery,
  ): Promise<PlaceInContext[]> {
    const state = this.current();
    const tally = entry === undefined || others ? undefined : this.censuses.get(state)?.replaced.get(entry);
    const expected = entry === undefined ? 0 : Math.min(tally?.count ?? limit, limit);
    const where = (input: number, [, last]: readonly number[]): boolean =>
      !tally || input > tally.input || (input === tally.input && last >= tally.line);

    const replaced: PlaceInContext[] = [];
    const staying: PlaceInContext[] = [];
    const args = { replacements: state.replacements, entry, search: others ?? prepareSearch([]), limit, reveal };
    for await (const found of this.runScan("placesOf", args, { where, signal, phase: "searching" })) {
      for (const place of found) (place.replaced ? replaced : staying).push(place);
      if (replaced.length >= expected && (!others || staying.length >= limit)) break;
    }
    return [...replaced.slice(0, limit), ...staying.slice(0, limit)];
  }

  private meet(tallies: ReadonlyMap<number, Tally>): void {
    for (const id of tallies.keys()) if (this.all[id]?.line === 0) this.met.add(id);
  }

  private isInLog({ entry, line }: Entry): boolean {
    return line > 0 || this.met.has(entry);
  }

  private entry(id: number): Entry {
    if (!this.all[id]) throw new Problem("bad-request", "That value is not one of this log.");
    return this.all[id];
  }

  private rowOf(entry: Entry): EntryRow {
    const state = this.current();
    const { entry: id, kind, value, reason } = entry;
    const counted = this.censuses.get(state);
    const [replaced, staying] = [counted?.replaced.get(id), counted?.staying.get(id)];
    const { input, line } = replaced ?? staying ?? entry;
    return {
      id,
      kind,
      placeholder: placeholderOf(state.replacements, id),
      original: isCredential(kind) ? undefined : shortened(value),
      reason,
      global: isGlobal(state, entry),
      removed: isRemoved(state, entry),
      kept: fateOf(state.replacements, id) === "kept",
      input,
      line,
      count: counted && (replaced?.count ?? 0),
      stays: counted && (staying?.count ?? 0),
    };
  }
}
