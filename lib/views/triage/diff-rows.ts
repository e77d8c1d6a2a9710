import { distinct } from "../../model/run/lists";
import type { Trail } from "../../model/trails/trails";
import type { DiffNode, ResourceChange } from "../../parse/plan/plan";
import { type PrintedLine, printChange } from "../../parse/plan/print";
import type { Finding } from "../../rules/rule";
import { clip } from "../text";
import { type DiffMark, diffMarks } from "./diff-marks";
import { type DiffVerdict, diffVerdict, type JudgedChange } from "./diff-verdict";
import { lineOfAttribute, type Pin, pin } from "./pins";

const PAGE_ROWS = 300;
const ROW_CHARS = 2000;
const NOTHING = new Set(["null", "false", "0", '""', "[]", "{}"]);

export interface DiffRow {
  /** Its position in the whole diff. */
  row: number;
  text: string;
  sign: string;
  /** `unplanned`: an attribute that findings or the traffic show, and the plan does not. */
  role: PrintedLine["role"] | "unplanned";
  line: number | undefined;
  marks: DiffMark[];
  falseBecause: string | undefined;
  pins: Pin[];
}

/** Some rows of a diff, which may have thousands. */
export interface DiffPage extends Pick<ResourceChange, "place" | "detail"> {
  rows: DiffRow[];
  total: number;
  chosenRow: number | undefined;
  verdict: DiffVerdict | undefined;
}

interface Line extends Omit<PrintedLine, "role" | "line">, Pick<DiffRow, "role" | "line"> {
  trail: Trail | undefined;
  pins: Pin[];
}

/** One entry of a plan as it is printed, with each line's trail and findings. */
export class AnnotatedDiff {
  private readonly lines: Line[];

  constructor(
    private readonly change: ResourceChange,
    trails: readonly Trail[],
    private readonly judged: readonly JudgedChange[],
    findings: readonly (readonly [index: number, finding: Finding])[],
  ) {
    const lines = withTrails(printChange(change), trails);
    for (const [index, finding] of findings) pin(lines, change.place, finding, index);
    this.lines = lines.filter(({ role, pins, trail }) => role !== "unplanned" || pins.length > 0 || varies(trail));
  }

  /**
   * The row that is wanted, or else that of the first attribute that the story is about.
   * With no story, a changed attribute, and above all one that forces a replacement.
   */
  rowFor(wanted: number | undefined, story: readonly Finding[]): number | undefined {
    if (wanted !== undefined && wanted < this.lines.length) return wanted;
    const attribute = story.flatMap(({ attributes }) => attributes).find((it) => lineOfAttribute(this.lines, it));
    if (story.length > 0 && attribute === undefined) return undefined;
    const weight = (line: Line): number =>
      (line.attribute === attribute ? 32 : 0) +
      (line.trail && line.role !== "close" && line.pins.length > 0 ? 16 : 0) +
      (line.forcesReplacement ? 8 : 0) +
      (line.trail?.changed ? 4 : 0) +
      (line.trail?.stops.some((stop) => stop.exchange !== undefined) ? 2 : 0) +
      (line.trail && line.node?.after?.kind !== "unknown" ? 1 : 0);
    return this.lines.reduce((best, line, row) => (weight(line) > weight(this.lines[best]) ? row : best), 0);
  }

  trailAt(row: number | undefined): Trail | undefined {
    return row === undefined ? undefined : this.lines[row]?.trail;
  }

  pageAround(row: number | undefined): DiffPage {
    const from = Math.floor((row ?? 0) / PAGE_ROWS) * PAGE_ROWS;
    const falseAt = new Map(this.judged.map(({ lines, falseBecause }) => [lines[0], falseBecause]));
    const page = this.lines.slice(from, from + PAGE_ROWS);
    const marks = diffMarks(page, ROW_CHARS);
    const rows = page.map((line, offset): DiffRow => {
      const { sign, role, pins } = line;
      const changed = role === "entry" && sign !== "" && line.line !== undefined;
      const falseBecause = changed ? falseAt.get(line.line ?? 0) : undefined;
      const text = clip(line.text, ROW_CHARS);
      return { row: from + offset, text, sign, role, line: line.line, marks: marks[offset], falseBecause, pins };
    });
    const { place, detail } = this.change;
    return { rows, total: this.lines.length, chosenRow: row, place, detail, verdict: diffVerdict(this.judged) };
  }
}

/** A line inside an attribute, such as a list's element, has that attribute's trail. */
function withTrails(printed: readonly PrintedLine[], trails: readonly Trail[]): Line[] {
  const trailOf = new Map<DiffNode | undefined, Trail>();
  for (const trail of trails) {
    const pending = trail.node ? [trail.node] : [];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node === trail.node || !trailOf.has(node)) trailOf.set(node, trail);
      for (const child of node.children) pending.push(child);
    }
  }
  const lines = printed.map((line): Line => ({ ...line, trail: trailOf.get(line.node), pins: [] }));
  const unplanned = trails.filter(({ node }) => !node || node.hidden).filter(({ stops }) => stops.length > 0);
  return lines.concat(
    unplanned.map((trail): Line => {
      const { attribute, stops } = trail;
      const seen = stops.filter(({ exchange }) => exchange !== undefined).map(({ value }) => value ?? "(absent)");
      const values = distinct([seen[0], seen.at(-1)]);
      const text = `        ${attribute}${values.length > 0 ? " = " : ""}${values.join(" -> ")}`;
      return { text, role: "unplanned", sign: "", line: undefined, attribute, trail, pins: [] };
    }),
  );
}

/** Of the many fields that an API adds, only those are worth a line whose value the run changed. */
function varies(trail: Trail | undefined): boolean {
  const answers = trail?.stops.filter(({ kind }) => kind === "read" || kind === "reread") ?? [];
  return new Set(answers.map(({ value = "" }) => (NOTHING.has(value) ? "" : value))).size > 1;
}
