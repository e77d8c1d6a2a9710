import { Problem } from "../base/errors";
import { oncePer, remembered } from "../base/once";
import { pauser } from "../base/steps";
import { readProjectConfig, rewrittenConfig } from "../model/run/project-config";
import type { Pack } from "../packs/pack";
import type { ConfiguredResource } from "../parse/hcl/config";
import { Redaction } from "../redact/redaction";
import type { Replacements } from "../redact/rewrite/replacements";
import { rewriteText } from "../redact/rewrite/splice";
import { redactedSources } from "../redact/rewrite/view";
import type { Settings } from "../redact/settings";
import type { ProjectFile } from "../source/project";
import type { Place, RawSource, RedactedSource } from "../source/source";
import { asUnredacted } from "../source/unredacted";
import type { Analysis, Subject } from "./analysis";
import { Analyst, findParts } from "./analyst";
import { Dispatcher } from "./dispatcher";
import type { Host, InputFile, Progress } from "./host";
import { type InputInfo, type Inputs, readInputs } from "./inputs";
import { withPacks } from "./known-issues";
import { PART_BYTES, type Part } from "./parts";
import { Pool } from "./pool";
import type { Report } from "./report";
import { SEGMENT_BYTES } from "./segments";

export interface SessionOptions {
  settings: Settings;
  /** Beside those that are built in. */
  packs?: readonly Pack[];
  /** They teach the redaction and the rules, and are never exported. */
  project?: readonly ProjectFile[];
  /** Analyse the user's own text. Nothing can then be exported. */
  unredacted?: boolean;
  /** Called for as long as the session lives. */
  onProgress?(progress: Progress): void;
  /** Called with a bundle's manifest before its logs are read. It may throw to refuse the bundle. */
  onManifest?(text: string): void;
  /** Closes the session. */
  signal?: AbortSignal;
  /** Tests shrink these, so that small samples exercise the seams. */
  sizes?: { blockBytes?: number; segmentBytes?: number; partBytes?: number };
}

/** Opened inputs, their redaction and their analysis: all that the app and the command work through. */
export class Session {
  readonly raw: readonly RawSource[];
  readonly inputs: readonly InputInfo[];
  private cuts: Promise<Part[]> | undefined;
  private knownParts: readonly Part[] = [];
  private analyst: Analyst | undefined;
  private readonly withPacks = oncePer((report: Report) => withPacks(report, this.packs));
  private readonly unredacted: readonly RedactedSource[];

  private constructor(
    private readonly dispatcher: Dispatcher,
    readonly redaction: Redaction | undefined,
    readonly packs: readonly Pack[],
    private readonly projectConfig: readonly ConfiguredResource[],
    readonly manifests: readonly string[],
    readonly skipped: Inputs<unknown>["skipped"],
    private readonly partBytes: number,
    private readonly closer: AbortController,
  ) {
    this.raw = dispatcher.raw;
    this.inputs = dispatcher.inputs.map(({ handle, index, ...info }) => info);
    this.unredacted = redaction ? [] : this.raw.map(asUnredacted);
    closer.signal.addEventListener("abort", () => this.analyst?.stop());
  }

  /** Unpacks, indexes and learns. */
  static async open<Handle>(
    host: Host<Handle>,
    files: readonly InputFile<Handle>[],
    options: SessionOptions,
  ): Promise<Session> {
    if (files.length === 0) throw new Problem("empty", "No file was given.");
    const { blockBytes, segmentBytes = SEGMENT_BYTES, partBytes = PART_BYTES } = options.sizes ?? {};
    const closer = new AbortController();
    if (options.signal?.aborted) closer.abort();
    options.signal?.addEventListener("abort", () => closer.abort());
    const report = (progress: Progress): void => options.onProgress?.(progress);
    const manifests: string[] = [];
    const onManifest = (text: string): void => {
      options.onManifest?.(text);
      manifests.push(text);
    };

    const pool = new Pool(host.workers);
    closer.signal.addEventListener("abort", () => pool.close());
    try {
      const { indexed, skipped } = await readInputs(host, files, {
        pause: pauser(closer.signal),
        report,
        onManifest,
        // They load their code while the inputs are indexed.
        onUnpacked: (bytes) => closer.signal.aborted || pool.growFor(bytes / segmentBytes),
        blockBytes,
      });
      const dispatcher = new Dispatcher(host as Host<unknown>, pool, indexed, segmentBytes, report, closer.signal);
      const { project = [], packs = [] } = options;
      const redaction = options.unredacted
        ? undefined
        : await Redaction.learn(dispatcher.raw, dispatcher.runScan, options.settings, { teaching: project, packs });
      dispatcher.phase = "exporting";
      const config = readProjectConfig(project);
      return new Session(dispatcher, redaction, packs, config, manifests, skipped, partBytes, closer);
    } catch (error) {
      closer.abort();
      throw error;
    }
  }

  get sources(): readonly RedactedSource[] {
    return this.redaction?.sources ?? this.unredacted;
  }

  /** What the present state of the redaction gives an analysis. */
  get subject(): Subject {
    return this.subjectOf(this.redaction?.replacements);
  }

  /** The lines of each part of the analysis. Known once `analyse` has answered. */
  get parts(): Place[][] {
    return this.knownParts.map(({ own }) => own);
  }

  /** Applies the user's decisions. An analysis that is under way starts again, and its callers get the new one. */
  async update(settings: Settings): Promise<void> {
    await this.redaction?.update(settings);
    this.analyst?.stop();
    this.analyst = undefined;
  }

  analyse(): Promise<Report> {
    return this.ask((analyst) => analyst.report()).then(this.withPacks);
  }

  /** A report that is neither kept nor shown as progress, for replacements other than those in force. */
  async analyseUnder(replacements: Replacements, signal?: AbortSignal): Promise<Report> {
    this.cuts ??= findParts(this.dispatcher, this.partBytes);
    const sources = redactedSources(this.raw, replacements);
    const analyst = new Analyst(this.dispatcher, await this.cuts, sources, this.subjectOf(replacements));
    const stopping = AbortSignal.any([this.closer.signal, signal ?? []].flat());
    if (stopping.aborted) analyst.stop();
    stopping.onabort = () => analyst.stop();
    return analyst.report().finally(() => {
      stopping.onabort = null;
    });
  }

  /** The live analysis of the part that holds this place. */
  analysisAt(place: Place): Promise<Analysis> {
    return this.ask((analyst) => analyst.analysisAt(place));
  }

  /** Frees the workers' memory, once no long pass is under way or to come. */
  dismissWorkers(): void {
    this.dispatcher.dismissWorkers();
  }

  close(): void {
    this.closer.abort();
  }

  private subjectOf(replacements: Replacements | undefined): Subject {
    const rewrite = (text: string): string => (replacements ? rewriteText(replacements, text) : text);
    return { replacements, config: rewrittenConfig(this.projectConfig, remembered(rewrite)) };
  }

  private async ask<Answer>(question: (analyst: Analyst) => Promise<Answer>): Promise<Answer> {
    this.cuts ??= findParts(this.dispatcher, this.partBytes);
    this.knownParts = await this.cuts;
    for (;;) {
      this.analyst ??= new Analyst(
        this.dispatcher,
        this.knownParts,
        this.sources,
        this.subject,
        this.dispatcher.report,
      );
      const { analyst } = this;
      try {
        const answer = await question(analyst);
        if (!analyst.stopped || this.closer.signal.aborted) return answer;
      } catch (error) {
        if (!analyst.stopped || this.closer.signal.aborted) throw error;
      }
    }
  }
}
