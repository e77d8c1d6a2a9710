import type { DiffNode, ResourceChange } from "../plan/plan";
import { type PrintedLine, printChange } from "../plan/print";
import type { Finding } from "../rules/rule";
import type { Trail } from "../run/trails";
import type { Place } from "../source/source";
import { changedCharacters } from "./changed-characters";
import type { JudgedChange } from "./diff-verdict";
import { type FindingItem, findingItem } from "./finding-list";
import { overlaps } from "./resources";
import { clip, type Mark } from "./text";

const PAGE_ROWS = 300;
const ROW_CHARS = 2000;

export interface Pin extends Pick<FindingItem, "index" | "rule" | "severity"> {
  /** What the finding says of this line. Given on its first line only, unless it says something else of another. */
  note: string | undefined;
}

export interface DiffRow {
  /** Its position in the whole diff. */
  row: number;
  text: string;
  sign: string;
  /** `unplanned`: an attribute that findings or the traffic show, and the plan does not. */
  role: PrintedLine["role"] | "unplanned";
  line: number | undefined;
  marks: (Mark & { side: "before" | "after" | "forces" })[];
  falseBecause: string | undefined;
  pins: Pin[];
}

export interface DiffPage {
  rows: DiffRow[];
  total: number;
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
  ) {
    this.lines = withTrails(printChange(change), trails);
  }

  /** On the lines that the finding cites; else on its attributes; else on the header. */
  pin(findings: readonly Finding[], index: number): void {
    const { attributes, evidence } = findings[index];
    const { rule, severity, title } = findingItem(findings, index);
    const notes = new Map<Line, string | undefined>();
    for (const item of evidence) {
      const line = overlaps(item, this.change.place) && this.lineFor(item, attributes);
      if (line && !notes.has(line)) notes.set(line, item.label);
    }
    const cited = new Set(Array.from(notes.keys(), (line) => line.attribute));
    for (const attribute of attributes) {
      const line = cited.has(attribute) ? undefined : this.lineOfAttribute(attribute);
      if (line && !notes.has(line)) notes.set(line, undefined);
    }
    if (notes.size === 0 && this.lines.length > 0) notes.set(this.lines[0], undefined);
    const said = new Set<string>();
    for (const line of this.lines.filter((it) => notes.has(it))) {
      const note = notes.get(line) ?? (said.size === 0 ? title : undefined);
      line.pins.push({ index, rule, severity, note: note && !said.has(note) ? clip(note, ROW_CHARS) : undefined });
      if (note) said.add(note);
    }
  }

  /** The row to start on: one of the finding's if it has any, a changed one otherwise, with a trail if possible. */
  startRow(finding: number | undefined): number {
    const weight = ({ pins, trail, role }: Line): number =>
      (pins.some(({ index }) => index === finding) ? 8 : 0) +
      (trail && role !== "close" ? 1 : 0) +
      (trail?.changed ? 2 : 0) +
      (trail?.stops.some((stop) => stop.exchange !== undefined) ? 1 : 0);
    return this.lines.reduce((best, line, row) => (weight(line) > weight(this.lines[best]) ? row : best), 0);
  }

  has(row: number): boolean {
    return row < this.lines.length;
  }

  trailAt(row: number): Trail | undefined {
    return this.lines[row]?.trail;
  }

  pageAround(row: number): DiffPage {
    const from = row - (row % PAGE_ROWS);
    const falseAt = new Map(this.judged.map(({ lines, falseBecause }) => [lines[0], falseBecause]));
    const rows = this.lines.slice(from, from + PAGE_ROWS).map((line, offset): DiffRow => {
      const { sign, role, pins } = line;
      const changed = role === "entry" && sign !== "" && line.line !== undefined;
      const falseBecause = changed ? falseAt.get(line.line ?? 0) : undefined;
      const text = clip(line.text, ROW_CHARS);
      return { row: from + offset, text, sign, role, line: line.line, marks: marksOf(line), falseBecause, pins };
    });
    return { rows, total: this.lines.length };
  }

  /** A JSON plan has a whole change on one line, so there only the attribute can tell which row is meant. */
  private lineFor({ lines: [first, last] }: Place, attributes: readonly string[]): Line | undefined {
    const cited = this.lines.filter(({ line }) => line !== undefined && line >= first && line <= last);
    if (cited[0]?.role !== "header") return cited[0];
    return cited.find(({ attribute, sign }) => sign !== "" && attributes.includes(attribute)) ?? cited[0];
  }

  private lineOfAttribute(attribute: string): Line | undefined {
    const named = this.lines.filter((line) => line.attribute === attribute && line.role !== "remark");
    return named.find(({ sign }) => sign !== "") ?? named[0];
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
      const { attribute } = trail;
      return { text: `        ${attribute}`, role: "unplanned", sign: "", line: undefined, attribute, trail, pins: [] };
    }),
  );
}

function marksOf({ text, before, after, forcesReplacement, node }: Line): DiffRow["marks"] {
  const marks: DiffRow["marks"] = [];
  if (before && after && after[0] < ROW_CHARS) {
    const shown = text.slice(0, ROW_CHARS);
    const comparable = node?.before?.kind !== "unknown" && node?.after?.kind !== "unknown";
    const changed = comparable ? changedCharacters(shown.slice(...before), shown.slice(...after)) : undefined;
    for (const [side, [start]] of [["before", before] as const, ["after", after] as const]) {
      for (const { from, to } of changed?.[side] ?? []) marks.push({ from: start + from, to: start + to, side });
    }
  }
  if (forcesReplacement) marks.push({ from: text.lastIndexOf("#"), to: text.length, side: "forces" });
  return marks;
}
