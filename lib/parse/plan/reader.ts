import { join, type Passage, slice } from "../../source/passage";
import { detach } from "../../source/source";
import type { LogRecord } from "../log/record";
import { readEvent } from "./events";
import type { Plan } from "./plan";
import { PlanList } from "./plans";
import { PrintedPlanReader } from "./printed";
import { readJsonPlan } from "./show-json";

const JSON_PLAN = /^[ \t]*\{\s*"(?:format_version|resource_changes|resource_drift)"\s*:/m;
const RUN_START = /^(?:Terraform|OpenTofu) version:/;

/** Finds the plans of one input, in any of the forms that Terraform gives them. */
export class PlanReader {
  private readonly units = new Map<string, UnitReader>();

  constructor(private readonly input: number) {}

  add(record: LogRecord): void {
    if (record.kind === "log") {
      this.units.get(record.unit)?.addLog(record);
      return;
    }
    let unit = this.units.get(record.unit);
    if (!unit) {
      unit = new UnitReader(this.input, record.unit);
      this.units.set(record.unit, unit);
    }
    if (record.kind === "event") readEvent(record, this.input, unit.list);
    else unit.addConsole(record.message);
  }

  finish(): Plan[] {
    for (const unit of this.units.values()) unit.endPlan();
    const plans = [...this.units.values()].flatMap(({ list }) => list.plans);
    return plans.sort((a, b) => a.place.lines[0] - b.place.lines[0]);
  }
}

class UnitReader {
  readonly list: PlanList;
  private readonly printed: PrintedPlanReader;
  /** The pieces so far of a JSON plan that is printed over many lines. */
  private json: { pieces: Passage[]; end: RegExp } | undefined;

  constructor(
    private readonly input: number,
    unit: string,
  ) {
    this.list = new PlanList(input, unit);
    this.printed = new PrintedPlanReader(input, this.list);
  }

  addConsole(message: Passage): void {
    for (let rest = message; rest.text !== ""; ) {
      const length = this.json ? this.continueJson(rest) : this.readUpToJson(rest);
      rest = slice(message, message.text.length - rest.text.length + length);
    }
  }

  addLog(record: LogRecord): void {
    this.printed.noteLogRecord();
    if (record.logger === "" && RUN_START.test(record.message.text)) this.endPlan();
  }

  endPlan(): void {
    this.endJson();
    this.printed.finish();
    this.list.close();
  }

  /** Both this and `continueJson` give the number of characters that they used. */
  private readUpToJson(passage: Passage): number {
    const { text } = passage;
    const start = text.includes('":') || text.includes('" :') ? JSON_PLAN.exec(text) : null;
    const end = start?.index ?? text.length;
    const printed = detach(text.slice(0, end)).replaceAll("\u00a0", " ");
    for (let from = 0; from < end; ) {
      const lineEnd = text.indexOf("\n", from);
      const to = lineEnd < 0 ? text.length : lineEnd;
      this.printed.add(printed.slice(from, to), passage.lineAt(from));
      from = to + 1;
    }
    if (start) {
      const indent = start[0].indexOf("{");
      this.printed.finish();
      this.json = {
        pieces: [],
        end: start[0].includes("\n") ? new RegExp(`^(?:.{${indent}}\\}|\`\`\`).*`, "m") : /$/m,
      };
    }
    return end;
  }

  private continueJson(passage: Passage): number {
    const end = this.json?.end.exec(passage.text);
    const length = end ? end.index + end[0].length : passage.text.length;
    this.json?.pieces.push(slice(passage, 0, length));
    if (end) this.endJson();
    return length;
  }

  private endJson(): void {
    if (this.json?.pieces.length) readJsonPlan(join(this.json.pieces, "\n"), this.input, this.list);
    this.json = undefined;
  }
}
