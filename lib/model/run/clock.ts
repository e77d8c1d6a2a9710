import type { LogRecord } from "../../parse/log/record";

/** When a run began and ended. Reading a timestamp costs, so only the first and the last ones are read. */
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

  /** Also lets go of the records, which would keep their blocks in memory. */
  stop(): void {
    for (const time of [this.lastOfCore?.time, this.lastOfOthers?.time]) {
      if (time !== undefined) this.end = Math.max(this.end ?? time, time);
    }
    this.lastOfCore = undefined;
    this.lastOfOthers = undefined;
  }
}
