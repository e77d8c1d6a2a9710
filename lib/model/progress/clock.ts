import type { LogRecord } from "../../parse/log/record";

/** When a run began and ended. Reading a timestamp costs, so only those that are asked for are read. */
export class RunClock {
  start: number | undefined;
  end: number | undefined;
  private lastOfCore: LogRecord | undefined;
  /** Old versions of core stamp only whole seconds, so a provider's earlier line may show a later time. */
  private lastOfOthers: LogRecord | undefined;

  see(record: LogRecord): void {
    this.start ??= record.time;
    if (record.logger === "") this.lastOfCore = record;
    else this.lastOfOthers = record;
  }

  /** The time of the latest record so far. */
  get now(): number | undefined {
    const times = [this.end, this.lastOfCore?.time, this.lastOfOthers?.time].filter((time) => time !== undefined);
    return times.length > 0 ? Math.max(...times) : undefined;
  }

  /** Also lets go of the records, which would keep their blocks in memory. */
  stop(): void {
    this.end = this.now;
    this.lastOfCore = undefined;
    this.lastOfOthers = undefined;
  }
}
