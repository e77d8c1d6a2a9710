import type { LogRecord } from "../../parse/log/record";
import { detach, type LineRange } from "../../source/source";
import { ConsoleLines } from "./console-lines";
import { readCoreLine } from "./core-lines";
import { opensCrash } from "./crashes";
import { type RunDraft, RunSequence } from "./draft";
import { readEvent } from "./events";
import { loggedMentions } from "./logged-diagnostics";
import type { Coverage } from "./picture";
import { remarksIn } from "./remarks";
import { readSliceMark } from "./slice-marks";
import type { Versions } from "./versions";

interface Unit {
  runs: RunSequence;
  console: ConsoleLines;
}

/** Reads the course of the runs in one input: all but their traffic, plans and configuration. */
export class RunReader {
  readonly counts: Omit<Coverage, "input" | "lines" | "notUnderstood"> = {
    logRecords: 0,
    debugRecords: 0,
    sliceFormat: undefined,
  };
  /** Console lines that told this reader nothing. Another may know them. */
  readonly unknownLines: LineRange[] = [];
  private readonly units = new Map<string, Unit>();
  private lastUnit: Unit | undefined;
  private lastLogger = "";

  constructor(
    private readonly input: number,
    private readonly versions: Versions,
  ) {}

  add(record: LogRecord): void {
    const unit = this.unitOf(record);
    if (record.kind === "console") this.addConsole(record, unit);
    else {
      unit.console.interrupt();
      if (record.kind === "log") this.addLog(record, unit.runs);
      else readEvent(record, this.input, unit.runs, this.versions);
    }
    const { lines } = unit.runs.current.place;
    if (record.last > lines[1]) lines[1] = record.last;
  }

  /** Each unit's runs, in order. */
  finish(): Map<string, RunDraft[]> {
    for (const { console, runs } of this.units.values()) {
      console.finish();
      runs.current.clock.stop();
      for (const draft of runs.drafts) draft.sliced = this.counts.sliceFormat !== undefined;
    }
    return new Map([...this.units].map(([name, { runs }]) => [name, runs.drafts]));
  }

  private unitOf({ unit: name, first }: LogRecord): Unit {
    if (this.lastUnit?.runs.current.unit === name) return this.lastUnit;
    let unit = this.units.get(name);
    if (!unit) {
      const runs = new RunSequence(this.input, first, detach(name));
      unit = { runs, console: new ConsoleLines(this.input, runs, this.versions) };
      this.units.set(runs.current.unit, unit);
    }
    this.lastUnit = unit;
    return unit;
  }

  private addConsole(record: LogRecord, unit: Unit): void {
    forEachLine(record, (line, number) => {
      const mark = readSliceMark(line);
      if (mark) {
        if (mark.kind === "slice") this.counts.sliceFormat = mark.format;
        unit.console.finish();
        return;
      }
      unit.runs.current.place.lines[1] = number;
      if (unit.console.add(line, number) || line.trim() === "") return;
      const last = this.unknownLines.at(-1);
      if (last?.[1] === number - 1) last[1] = number;
      else this.unknownLines.push([number, number]);
    });
  }

  private addLog(record: LogRecord, runs: RunSequence): void {
    const { level, provider } = record;
    const isDebug = level === "debug" || level === "trace";
    this.counts.logRecords++;
    if (isDebug) this.counts.debugRecords++;
    if (provider === undefined) readCoreLine(record, runs, this.versions);
    else this.addProviderLine(record, provider, runs.current);

    const run = runs.current;
    run.log.present = true;
    run.clock.see(record);
    if (level === "error" || level === "warn") {
      run.mentions.push(...loggedMentions(record, { input: this.input, lines: [record.first, record.last] }));
    }
    const remarks = remarksIn(record, provider, this.input);
    if (remarks.length > 0) run.remarks.push(...remarks);
  }

  private addProviderLine(record: LogRecord, provider: string, run: RunDraft): void {
    run.log.hasEnd = false;
    if (!run.liveProviders.has(provider)) run.liveProviders.add(detach(provider));
    if (record.logger !== this.lastLogger) {
      this.lastLogger = record.logger;
      this.versions.addBinary(record.logger);
      this.versions.addProvider(provider, undefined, "logged");
    }
    const { text } = record.message;
    if (run.crashes.awaits(provider) || opensCrash(text) || (record.last > record.first && holdsTrace(text))) {
      forEachLine(record, (line, number) => run.crashes.add(line, number, provider));
    }
  }
}

/** Lines without a date of their own are taken as the end of the record before them. */
function holdsTrace(text: string): boolean {
  return text.includes("\ngoroutine ");
}

function forEachLine({ message }: LogRecord, visit: (line: string, number: number) => void): void {
  let offset = 0;
  for (const line of message.text.split("\n")) {
    visit(line, message.lineAt(offset));
    offset += line.length + 1;
  }
}
