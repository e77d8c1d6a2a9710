import type { LogRecord } from "../parse/log/record";
import type { LineRange, RawSource } from "../source/source";

/** A few megabytes of one input, cut at the same blocks however many workers there are. */
export interface Segment {
  readonly input: number;
  readonly source: RawSource;
  /** The first block, and the one after the last. */
  readonly blocks: [from: number, to: number];
  readonly lines: LineRange;
  /**
   * The records with a head that start on these lines, each with the console output that follows it. So every record
   * is read once and whole, wherever segments end.
   */
  records(): Iterable<LogRecord>;
}

/**
 * Work on every segment. The outer call runs once in each worker, so set-up and caches belong there; a worker gets
 * its segments in rising order. Arguments and results are structured-cloned, but for the buffers that a result lists
 * under `transfer`.
 */
export type Scan<Args, Result> = (args: Args) => (segment: Segment) => Result;

export type ScanTable = Record<string, Scan<never, unknown>>;

export interface ScanOptions {
  /** Skips the segments that this refuses. */
  where?: (input: number, lines: LineRange) => boolean;
  signal?: AbortSignal;
  /** It reads so little that it is done in the calling thread, rather than wait for busy workers. */
  brief?: boolean;
  /** What its progress is reported as, if not learning or, later, exporting. */
  phase?: "indexing" | "learning" | "searching";
}

/** Shares a scan out among the workers, and gives the results in the segments' order. */
export type RunScan<Table extends ScanTable> = <Name extends keyof Table & string>(
  name: Name,
  args: Parameters<Table[Name]>[0],
  options?: ScanOptions,
) => AsyncIterable<ReturnType<ReturnType<Table[Name]>>>;
