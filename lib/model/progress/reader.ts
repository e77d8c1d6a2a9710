import type { LogRecord } from "../../parse/log/record";
import { detach, type LineRange } from "../../source/source";
import { BUILT_IN_PLUGINS, opensCrash } from "../diagnostics/crashes";
import type { HeadlessErrors } from "../diagnostics/headless-errors";
import { loggedMentions, mentionsInPassing } from "../diagnostics/logged-diagnostics";
import type { Coverage } from "../run/picture";
import type { Versions } from "../versions/versions";
import { ConsoleLines } from "./console-lines";
import { readCoreLine } from "./core-lines";
import { type RunDraft, RunSequence } from "./draft";
import { readEvent } from "./json-events";
import { remarksIn } from "./remarks";
import { readSliceMark } from "./slice-marks";

/** The head of a record at DEBUG or TRACE, under whatever wrapping kept it from being read. */
const DEBUG_HEAD = /\d\S*\s+\[(?:DEBUG|TRACE)\]|^\W*\[(?:DEBUG|TRACE)\] |@level\W{3,8}(?:debug|trace)/;

const BINARY_NAME = /^terraform[\w.-]*: ?/;

interface Unit {
  runs: RunSequence;
  console: ConsoleLines;
}

/** Reads the course of the runs in one input: all but their traffic, plans and configuration. */
export class RunReader {
  readonly counts: Omit<Coverage, "input" | "lines" | "notUnderstood"> = {
    logRecords: 0,
    debugRecords: 0,
    traceRecords: 0,
    unreadDebugLines: 0,
    links: [],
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
    /** Unknown lines outside these are another part's to count. */
    private readonly counted: readonly LineRange[],
  ) {}

  add(record: LogRecord): void {
    const unit = this.unitOf(record);
    if (record.kind === "console") this.addConsole(record, unit);
    else {
      unit.console.interrupt();
      if (record.kind === "log") this.addLog(record, unit.runs);
      else {
        readEvent(record, this.input, unit.runs, this.versions);
        unit.runs.current.clock.see(record);
      }
    }
    const { lines } = unit.runs.current.place;
    if (record.last > lines[1]) lines[1] = record.last;
  }

  /** Each unit's runs, in order. */
  finish(): Map<string, RunDraft[]> {
    const units = [...this.units.values()];
    for (const { console } of units) console.finish();
    const hasFailure = units.some(({ runs }) => runs.drafts.some(showsFailure));
    for (const { console, runs } of units) {
      runs.current.clock.stop();
      this.counts.links.push(...console.links.links);
      if (!hasFailure) addHeadless(console.headless, runs.drafts);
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
      if (!this.counted.some(([first, last]) => first <= number && number <= last)) return;
      if (DEBUG_HEAD.test(line)) this.counts.unreadDebugLines++;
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
    if (level === "trace" && provider === undefined) this.counts.traceRecords++;
    if (provider === undefined) readCoreLine(record, runs, this.versions);
    else this.addProviderLine(record, provider, runs.current);

    const run = runs.current;
    if (record.logger === BUILT_IN_PLUGINS) {
      forEachLine(record, (line, number) => run.crashes.add(line.replace(BINARY_NAME, ""), number, record.logger));
    }
    run.log.present = true;
    run.clock.see(record);
    if (level === "error" || level === "warn") {
      for (const mention of loggedMentions(record, { input: this.input, lines: [record.first, record.last] })) {
        run.mentions.push(mention);
        if (mention.severity === "error") run.steps.timeResult(mention.address, record);
      }
      if (provider === undefined) this.versions.addAddressesIn(record.message.text);
    } else if (provider === undefined) {
      for (const mention of mentionsInPassing(record, this.input)) run.mentions.push(mention);
    }
    for (const remark of remarksIn(record, provider, this.input)) {
      run.remarks.push(remark);
      if (remark.kind === "tolerated") run.steps.timeResult(remark.address, record);
    }
  }

  private addProviderLine(record: LogRecord, provider: string, run: RunDraft): void {
    run.log.hasEnd = false;
    run.providerStarts.seeProviderLine(provider, record);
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

function showsFailure({ mentions, crashes }: RunDraft): boolean {
  return crashes.crashes.length > 0 || mentions.some(({ severity }) => severity === "error");
}

/**
 * Errors without a head count only where the input has no other, which they would merely quote. Beside a whole log,
 * what is not marked as code is some script's output.
 */
function addHeadless({ inCode, inProse }: HeadlessErrors, drafts: readonly RunDraft[]): void {
  const isLog = drafts.some(({ log }) => log.hasStart && log.hasEnd);
  for (const mention of inCode.length > 0 || isLog ? inCode : inProse) {
    const draft = drafts.findLast(({ place }) => place.lines[0] <= mention.place.lines[0]) ?? drafts[0];
    draft.mentions.push(mention);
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
