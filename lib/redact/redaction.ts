import type { Pack } from "../packs/pack";
import type { RawSource, RedactedSource } from "../source/source";
import { textSource } from "../source/text";
import { FinalCheck } from "./check/final-check";
import { isCredential } from "./kinds";
import { Decisions, validatePatterns } from "./ledger/decisions";
import { decideFates } from "./ledger/fates";
import { Layers } from "./ledger/layers";
import { Ledger, type Recorded } from "./ledger/ledger";
import { withPlainPartsRedacted } from "./ledger/plain-parts";
import { carriedClaims, type SavedSettings, savedSettings } from "./ledger/saving";
import { settingsForNote, wholeText, withoutKnownValues } from "./note";
import { type Learnt, learn } from "./policy/learn";
import type { TeachingFile } from "./policy/teaching";
import { Review } from "./review/review";
import { summaryOf } from "./review/summary";
import type { CheckScope, RedactionSummary, Remainder } from "./review/types";
import type { Cuts } from "./rewrite/cuts";
import { FATES, isReplaced, type Replacements } from "./rewrite/replacements";
import { rewriteText } from "./rewrite/splice";
import { redactedSources } from "./rewrite/view";
import type { RedactScan } from "./scans";
import { type Decision, decided, type Settings, withDecision, withKind, withoutDecision } from "./settings";
import type { State } from "./state";
import { scanOfText } from "./text-scan";

export interface RedactionOptions {
  /** Placeholders that stand for something else already, in lower case. */
  taken?: readonly string[];
  teaching?: readonly TeachingFile[];
  /** Beside those that are built in. */
  packs?: readonly Pack[];
}

/** What was found in some inputs, and their redacted view under the current settings. */
export class Redaction {
  readonly review: Review;
  private readonly ledger: Ledger;
  private readonly layers: Layers;
  private readonly decisions: Decisions;
  private readonly found: Recorded;
  private readonly cuts: Cuts;
  private carried: { key: string; recorded?: Recorded } = { key: "[]" };
  // `learn` sets it before anyone else sees the redaction.
  private state!: State;
  private knownCheck: { state: State; check: FinalCheck } | undefined;
  private updates: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly raw: readonly RawSource[],
    private readonly runScan: RedactScan,
    private readonly packs: readonly Pack[],
    { claims, spared, words, cuts, taken }: Learnt,
  ) {
    this.cuts = cuts;
    this.ledger = new Ledger(taken);
    this.found = this.ledger.record(claims, "policy");
    this.layers = new Layers(runScan, cuts);
    this.decisions = new Decisions(this.ledger, runScan, cuts);
    this.review = new Review(this.ledger, words, spared, () => this.state, runScan);
  }

  static async learn(
    raw: readonly RawSource[],
    runScan: RedactScan,
    settings: Settings,
    { taken = [], teaching = [], packs = [] }: RedactionOptions = {},
  ): Promise<Redaction> {
    validatePatterns(settings);
    const learnt = await learn(runScan, teaching, packs);
    for (const placeholder of taken) learnt.taken.add(placeholder);
    const redaction = new Redaction(raw, runScan, packs, learnt);
    await redaction.update(settings);
    return redaction;
  }

  get settings(): Settings {
    return this.state.settings;
  }

  get sources(): RedactedSource[] {
    return this.state.sources;
  }

  get replacements(): Replacements {
    return this.state.replacements;
  }

  /** Updates take effect in the order of the calls. One that throws changes nothing. */
  update(settings: Settings): Promise<void> {
    const done = this.updates.then(() => this.apply(settings));
    this.updates = done.catch(() => undefined);
    return done;
  }

  summary(): RedactionSummary {
    return summaryOf(this.review.listed(), this.state);
  }

  /** Each value that the redaction replaces somewhere. None for a log that is redacted already. */
  async remainders(signal?: AbortSignal): Promise<Remainder[]> {
    return [...(await this.review.tally(signal))].map(([entry, tally]) => {
      const { kind, reason } = this.ledger.entries[entry];
      return { kind, reason, ...tally };
    });
  }

  /** One input's redacted bytes, each piece after it has passed the final check. Throws a `leak` Problem. */
  async *checkedBytes(input: number, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
    const { finalCheck, replacements, cuts } = this;
    const args = { replacements, checklist: finalCheck.checklist, cuts };
    for await (const result of this.runScan("exporting", args, { where: (it) => it === input, signal })) {
      if ("leak" in result) throw finalCheck.leak(result.leak.entry, `line ${result.leak.line} of input ${input + 1}`);
      yield result.bytes;
    }
  }

  /** The final check, for any other text that is to leave. Throws a `leak` Problem. */
  check(text: string): void {
    this.finalCheck.check(text);
  }

  checkScope(): CheckScope {
    return this.finalCheck.scope();
  }

  redactName(fileName: string): string {
    return rewriteText(this.replacements, fileName);
  }

  /** For the reporter's own prose: known values go, and so do the credentials and identifiers that only it holds. */
  async redactText(text: string): Promise<string> {
    if (text === "") return text;
    const source = textSource(withoutKnownValues(text, this.ledger.entries, this.state));
    const options = { taken: this.ledger.placeholderParts(), packs: this.packs };
    const note = await Redaction.learn([source], scanOfText(source), settingsForNote(this.settings), options);
    return wholeText(note.sources[0]);
  }

  saveSettings({ withPlaceholders }: { withPlaceholders: boolean }): SavedSettings {
    return savedSettings(this.ledger.entries, this.state, withPlaceholders ? this.review.listed() : []);
  }

  /** The settings under which an entry that now stays is removed. A keep is taken back, if that is enough. */
  settingsRemoving(id: number): Settings {
    const settings = withoutDecision(this.settings, this.review.keepDecision(id));
    const { fates } = decideFates(
      this.ledger,
      settings,
      this.carried.recorded,
      this.decisions.recall(settings.decisions),
    );
    if (isReplaced(FATES[fates[id]])) return settings;
    const { kind, value } = this.ledger.entries[id];
    return isCredential(kind)
      ? withKind(settings, kind, true)
      : withDecision(settings, { action: "remove", text: value });
  }

  /** How many values a removal that is in force takes from this log, some of which may have gone without it. */
  async valuesTakenBy(decision: Decision): Promise<number> {
    const entries = [...(this.decisions.recall([decision])[0].recorded?.reaches.keys() ?? [])];
    return decision.action === "remove" ? Number(await this.review.replacesAny(entries)) : entries.length;
  }

  private get finalCheck(): FinalCheck {
    const { state } = this;
    if (this.knownCheck?.state !== state)
      this.knownCheck = { state, check: new FinalCheck(this.ledger.entries, state) };
    return this.knownCheck.check;
  }

  private async apply(settings: Settings): Promise<void> {
    const { ledger } = this;
    validatePatterns(settings);
    const carried = this.carry(settings);
    const applied = await this.decisions.apply(settings.decisions);
    const layers = [await this.layers.of(this.found)];
    if (carried) layers.push(await this.layers.of(carried));
    if (applied.length > 0) {
      layers.push(
        await this.layers.joined(
          applied.flatMap(({ recorded }) => recorded ?? []),
          decided(settings, "keep"),
        ),
      );
    }
    const replacements = withPlainPartsRedacted({
      layers,
      ...decideFates(ledger, settings, carried, applied),
      placeholders: ledger.packedPlaceholders(),
      firstEncoded: ledger.firstEncoded,
    });
    this.state = { settings, replacements, sources: redactedSources(this.raw, replacements) };
  }

  /** Takes over the placeholders of an earlier log, for as long as the settings hold them. */
  private carry(settings: Settings): Recorded | undefined {
    const key = JSON.stringify(settings.placeholders);
    if (key !== this.carried.key) {
      this.ledger.renumber(settings.placeholders);
      this.carried = { key, recorded: this.ledger.record(carriedClaims(settings), "settings") };
    }
    return this.carried.recorded;
  }
}
