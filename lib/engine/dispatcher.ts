import type { RunScan, ScanOptions } from "../redact/segment";
import type { StoredSource } from "../source/stored";
import type { Host, Progress } from "./host";
import { type IndexedInput, openSources } from "./inputs";
import type { SCANS } from "./jobs";
import type { Pool } from "./pool";
import { inlineRunner, type Runner } from "./runner";
import { cutSegments, type SegmentTask, totalBytes } from "./segments";

/** Runs scans and other jobs over the inputs: in a pool of workers if they are large, else in the calling thread. */
export class Dispatcher {
  readonly raw: readonly StoredSource[];
  runner: Runner;
  /** What a scan's progress is reported as. */
  phase: Progress["phase"] = "learning";
  private readonly segments: SegmentTask[];

  constructor(
    host: Host<unknown>,
    pool: Pool,
    readonly inputs: readonly IndexedInput<unknown>[],
    segmentBytes: number,
    readonly report: (progress: Progress) => void,
    readonly signal: AbortSignal,
  ) {
    this.raw = openSources(host, inputs);
    this.segments = inputs.flatMap(({ index }, input) => cutSegments(input, index, segmentBytes));
    pool.open(inputs);
    this.runner = pool.size > 0 ? pool : inlineRunner(this.raw);
  }

  /** Ends the workers. Whatever is asked from now on is done in the calling thread. */
  dismissWorkers(): void {
    this.runner.close();
    this.runner = inlineRunner(this.raw);
  }

  readonly runScan = ((name, args, options) => this.scan(name, args, options)) as RunScan<typeof SCANS>;

  private async *scan(name: keyof typeof SCANS, args: unknown, options: ScanOptions = {}): AsyncGenerator<unknown> {
    const { where, signal = this.signal } = options;
    const tasks = this.segments.filter(({ input, lines }) => where?.(input, lines) ?? true);
    const progress = { phase: options.phase ?? this.phase, done: 0, total: totalBytes(tasks) };
    let finished = 0;
    const runner = options.brief ? inlineRunner(this.raw) : this.runner;
    for await (const result of runner.run("scan", { name, args }, tasks, signal)) {
      progress.done += tasks[finished++].bytes;
      this.report({ ...progress });
      yield result;
    }
  }
}
