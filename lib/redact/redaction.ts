import { blockCount, type RawSource, type RedactedSource } from "../source/source";
import { textSource } from "../source/text";
import { Choices, validatePatterns } from "./choices";
import { findEdits } from "./edits";
import { Gate } from "./gate";
import { isCredential, KIND_INFO, KINDS } from "./kinds";
import { Layers } from "./layers";
import { learn } from "./learn/learn";
import type { LearnOptions } from "./learn/options";
import { Ledger } from "./ledger";
import { decode, encode } from "./match/bytes";
import { type Layer, type RewritePlan, STRAY_WORD } from "./plan";
import { Review } from "./review/review";
import type { KindSummary, RedactionSummary, Remainder, Verdict } from "./review/types";
import { applyEdits, rewriteText } from "./rewrite";
import { carriedClaims, settingsText } from "./saving";
import type { RedactScan } from "./scans";
import { DEFAULT_SETTINGS, removesKind, type Settings } from "./settings";
import { isListed, isRemoved, type State } from "./state";
import { learnNames, type Names } from "./strict/learn-names";
import { UNKNOWN_WORD } from "./strict/word-scan";
import { scanOfText } from "./text-scan";
import { redactedSources } from "./view";

export interface RedactionOptions extends LearnOptions {
  /** Placeholders that stand for something else already, in lower case. */
  taken?: readonly string[];
}

/** What was found in some inputs, and their redacted view under the current settings. */
export class Redaction {
  readonly review: Review;
  private readonly choices: Choices;
  private state: State;
  private names: Names | undefined;
  private carried: { key: string; layers: Layer[] };
  private knownGate: { state: State; gate: Gate } | undefined;
  private updates: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly raw: readonly RawSource[],
    private readonly layers: Layers,
    private readonly base: Layer,
  ) {
    this.choices = new Choices(layers);
    this.review = new Review(layers.ledger.entries, () => this.state, layers.runScan);
    this.carried = { key: "[]", layers: [] };
    const plan = layers.plan([base], DEFAULT_SETTINGS);
    this.state = { settings: DEFAULT_SETTINGS, plan, sources: [], chosenGlobal: new Set() };
  }

  static async learn(
    raw: readonly RawSource[],
    runScan: RedactScan,
    settings: Settings,
    { taken: reserved = [], ...options }: RedactionOptions = {},
  ): Promise<Redaction> {
    validatePatterns(settings);
    const { sightings, cuts, taken } = await learn(runScan, options);
    for (const placeholder of reserved) taken.add(placeholder);
    const layers = new Layers(new Ledger(taken), runScan, cuts);
    const redaction = new Redaction(raw, layers, await layers.layerOf(layers.ledger.record(sightings)));
    await redaction.update(settings);
    return redaction;
  }

  get settings(): Settings {
    return this.state.settings;
  }

  get sources(): RedactedSource[] {
    return this.state.sources;
  }

  get plan(): RewritePlan {
    return this.state.plan;
  }

  /** Updates take effect in the order of the calls. One that throws changes nothing. */
  update(settings: Settings): Promise<void> {
    const done = this.updates.then(() => this.apply(settings));
    this.updates = done.catch(() => undefined);
    return done;
  }

  summary(): RedactionSummary {
    const { state } = this;
    const kinds = new Map(
      KINDS.map((kind): [string, KindSummary] => {
        const enabled = removesKind(state.settings, kind);
        return [
          kind,
          { kind, label: KIND_INFO[kind].label, credential: isCredential(kind), enabled, found: 0, removed: 0 },
        ];
      }),
    );
    let removed = 0;
    for (const entry of this.layers.ledger.entries) {
      const summary = kinds.get(entry.kind);
      if (!summary || !isListed(state, entry)) continue;
      summary.found++;
      if (!isRemoved(state, entry)) continue;
      summary.removed++;
      removed++;
    }
    return { profile: state.settings.profile, kinds: [...kinds.values()], removed };
  }

  /** Each value that the redaction replaces somewhere. None for a log that is redacted already. */
  async remainders(signal?: AbortSignal): Promise<Remainder[]> {
    const { entries } = this.layers.ledger;
    return [...(await this.review.tally(signal))].map(([entry, tally]) => {
      const { kind, reason } = entries[entry] ?? { kind: "name", reason: UNKNOWN_WORD };
      return { kind, reason, ...tally };
    });
  }

  /** One input's redacted bytes, each piece after it has passed the final check. Throws a `leak` Problem. */
  async *checkedBytes(input: number, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
    const { gate, layers } = this;
    const args = { plan: this.plan, checklist: gate.checklist, cuts: layers.cuts };
    for await (const result of layers.runScan("exporting", args, { where: (it) => it === input, signal })) {
      if ("leak" in result) throw gate.leak(result.leak.entry, `line ${result.leak.line} of input ${input + 1}`);
      yield result.bytes;
    }
  }

  /** The final check, for any other text that is to leave. Throws a `leak` Problem. */
  check(text: string): void {
    this.gate.check(text);
  }

  verdict(): Verdict {
    return this.gate.verdict();
  }

  redactName(fileName: string): string {
    return rewriteText(this.plan, fileName);
  }

  /** For the reporter's own prose: known values go, and so does whatever the detectors find in it. */
  async redactText(text: string): Promise<string> {
    if (text === "") return text;
    const { plan, settings } = this;
    const bytes = encode(text);
    const edits = findEdits(plan, bytes).filter(({ entry }) => entry !== STRAY_WORD);
    const source = textSource(decode(applyEdits(plan, bytes, edits)));
    const own = { ...settings, kinds: { ...settings.kinds, name: false }, placeholders: [] };
    const decisions = settings.decisions.filter(({ action }) => action !== "keep-credential");
    const taken = this.layers.ledger.placeholderParts();
    const [view] = (await Redaction.learn([source], scanOfText(source), { ...own, decisions }, { taken })).sources;
    return Array.from({ length: blockCount(view) }, (_, block) => view.text(block)).join("");
  }

  saveSettings({ withPlaceholders }: { withPlaceholders: boolean }): string {
    return settingsText(this.layers.ledger.entries, this.state, withPlaceholders);
  }

  private get gate(): Gate {
    const { state } = this;
    if (this.knownGate?.state !== state) this.knownGate = { state, gate: new Gate(this.layers.ledger.entries, state) };
    return this.knownGate.gate;
  }

  private async apply(settings: Settings): Promise<void> {
    const { layers, base } = this;
    validatePatterns(settings);
    await this.carry(settings);
    if (removesKind(settings, "name")) this.names ??= await learnNames(layers, [base, ...this.carried.layers]);
    const names = removesKind(settings, "name") ? this.names : undefined;
    const chosen = await this.choices.apply(settings);
    const all = [base, ...this.carried.layers, ...chosen.layers, ...(names?.layers ?? [])];
    const plan = { ...layers.plan(all, settings, chosen.entries), words: names?.words };
    this.state = { settings, plan, sources: redactedSources(this.raw, plan), chosenGlobal: chosen.global };
  }

  /** Takes over the placeholders of an earlier log. Its values stay known, whatever settings come later. */
  private async carry(settings: Settings): Promise<void> {
    const { layers, carried } = this;
    const key = JSON.stringify(settings.placeholders);
    if (key === carried.key) return;
    layers.ledger.renumber(settings.placeholders);
    const layer = await layers.layerOf(layers.ledger.record(carriedClaims(settings)));
    this.carried = { key, layers: [...carried.layers, layer] };
  }
}
