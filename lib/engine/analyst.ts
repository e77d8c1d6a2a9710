import { pauser, runInSlices } from "../base/steps";
import type { Place, RedactedSource } from "../source/source";
import { type Analysis, analyse, type Subject } from "./analysis";
import type { Dispatcher } from "./dispatcher";
import type { Progress } from "./host";
import { JoinedReport } from "./joined-report";
import { cutParts, type Part, startsWithin, wholePart } from "./parts";
import { type Report, reportOf } from "./report";
import { totalBytes } from "./segments";

/** Cuts the largest input into parts if it holds enough runs. */
export async function findParts(dispatcher: Dispatcher, partBytes: number): Promise<Part[]> {
  const { inputs } = dispatcher;
  const largest = inputs.reduce((best, { bytes }, input) => (bytes > inputs[best].bytes ? input : best), 0);
  if (inputs[largest].bytes < 2 * partBytes) return [wholePart(inputs)];
  const starts: number[][] = [];
  const options = { where: (input: number) => input === largest, phase: "indexing" } as const;
  for await (const found of dispatcher.runScan("runStarts", undefined as never, options)) starts.push(found);
  return cutParts(inputs, largest, starts.flat(), partBytes);
}

/** The analysis of one state of the redaction. A new decision gets a new analyst. */
export class Analyst {
  private readonly stopper = new AbortController();
  private whole: Promise<Report> | undefined;
  private live: { part: Part; analysis: Promise<Analysis> } | undefined;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly parts: readonly Part[],
    private readonly sources: readonly RedactedSource[],
    private readonly subject: Subject,
    private readonly onProgress?: (progress: Progress) => void,
  ) {}

  get stopped(): boolean {
    return this.stopper.signal.aborted;
  }

  report(): Promise<Report> {
    this.whole ??= this.parts.length === 1 ? this.reportHere(this.parts[0]) : this.reportInParts();
    return this.whole;
  }

  analysisAt(place: Place): Promise<Analysis> {
    return this.analysisOf(this.parts.find(({ own }) => startsWithin(own, place)) ?? this.parts[0]);
  }

  stop(): void {
    this.stopper.abort();
  }

  private analysisOf(part: Part): Promise<Analysis> {
    if (this.live?.part === part) return this.live.analysis;
    const alone = this.parts.length === 1;
    const lines = this.sources.reduce((sum, { lineCount }) => sum + lineCount, 0);
    const onStep = (read: unknown): void => {
      if (alone && typeof read === "number") this.progress(Math.round((part.bytes * read) / lines));
    };
    const steps = analyse(this.sources, alone ? undefined : part, this.subject.config);
    this.live = { part, analysis: runInSlices(steps, pauser(this.stopper.signal), onStep) };
    return this.live.analysis;
  }

  private async reportHere(part: Part): Promise<Report> {
    return reportOf(await this.analysisOf(part), part.own);
  }

  private async reportInParts(): Promise<Report> {
    const { parts, subject } = this;
    const joined = new JoinedReport();
    let finished = 0;
    for await (const report of this.dispatcher.runner.run("analyse", subject, parts, this.stopper.signal)) {
      joined.add(report);
      this.progress(totalBytes(parts.slice(0, ++finished)));
    }
    return joined.finish();
  }

  private progress(done: number): void {
    this.onProgress?.({ phase: "analysing", done, total: totalBytes(this.parts) });
  }
}
