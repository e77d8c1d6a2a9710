import { distinct } from "../../../base/lists";
import { spellValue } from "../../../model/changes/new-values";
import type { Rewritten } from "../../../model/changes/rewritten";
import type { Trail } from "../../../model/trails/trails";
import type { DiffNode, ResourceChange } from "../../../parse/plan/plan";
import { type PrintedLine, printChange } from "../../../parse/plan/print";
import type { Finding } from "../../../rules/rule";
import type { Place } from "../../../source/source";
import { clip } from "../../text/text";
import type { DiffKind, JudgedDiff } from "./diff-kind";
import { type DiffMark, diffMarks } from "./diff-marks";
import type { EntryChange } from "./entry-change";
import { lineOfAttribute, type Pin, pin } from "./pins";

const PAGE_ROWS = 300;
const ROW_CHARS = 2000;
const NOTHING = new Set(["null", "false", "0", '""', "[]", "{}"]);

export interface DiffRow {
  /** Its position in the whole diff. */
  row: number;
  text: string;
  sign: string;
  /**
   * `unplanned`: an attribute that findings or the traffic show, and the plan does not.
   * `rewritten`: a value that came back otherwise than it was planned or sent.
   */
  role: PrintedLine["role"] | "unplanned" | "rewritten";
  input: number;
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
  diffKind: DiffKind | undefined;
  /** It is rebuilt from the log: no plan printed it. */
  logged: boolean;
}

interface Line extends Omit<PrintedLine, "role" | "line">, Pick<DiffRow, "role" | "line"> {
  /** Where that is not the entry's own. */
  input?: number;
  trail: Trail | undefined;
  pins: Pin[];
}

/** One entry as Terraform would print it, with each line's trail and findings. */
export class AnnotatedDiff {
  private readonly lines: Line[];

  constructor(
    private readonly entry: EntryChange,
    private readonly judged: JudgedDiff,
    findings: readonly (readonly [index: number, finding: Finding])[],
  ) {
    const { change, trails, logged, rewritten, problems } = entry;
    const printed = withTrails(printChange(change), trails);
    const cameBack = [
      ...rewritten.map(rewrittenLine),
      ...problems.map(({ attribute, problem, place }) => remarkLine(attribute, problem, place)),
    ];
    for (const [index, finding] of findings) pin([...printed, ...cameBack], change.place, finding, index);
    const shown = printed.filter(({ role, pins, trail }) => role !== "unplanned" || pins.length > 0 || varies(trail));
    // Without a plan, what came back is the news, and what was sent can be long.
    this.lines = logged ? [...cameBack, ...shown] : [...shown, ...cameBack];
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
      (line.forcesReplacement || (line.trail && line.role === "rewritten") ? 8 : 0) +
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
    const { change, logged } = this.entry;
    const { place, detail } = change;
    const page = this.lines.slice(from, from + PAGE_ROWS);
    const marks = diffMarks(page, ROW_CHARS);
    const rows = page.map((line, offset): DiffRow => {
      const { sign, role, pins, input = place.input } = line;
      const changed = role === "entry" && sign !== "" && line.line !== undefined;
      const falseBecause = changed ? this.judged.falseBecause.get(line.line ?? 0) : undefined;
      const text = clip(line.text, ROW_CHARS);
      return { row: from + offset, text, sign, role, input, line: line.line, marks: marks[offset], falseBecause, pins };
    });
    return { rows, total: this.lines.length, chosenRow: row, place, detail, logged, diffKind: this.judged.kind };
  }
}

function rewrittenLine({ attribute, expected, actual, place, trail }: Rewritten): Line {
  const [start, old, arrow, now] = [`  ! ${attribute} = `, spellValue(expected), " -> ", spellValue(actual)];
  const text = start + old + arrow + now;
  return {
    ...remarkLine(attribute, "", place),
    text,
    before: [start.length, start.length + old.length],
    after: [text.length - now.length, text.length],
    trail,
  };
}

function remarkLine(attribute: string, problem: string, { input, lines: [line] }: Place): Line {
  const text = `  ! ${attribute && `${attribute}: `}${problem}`;
  return { text, role: "rewritten", sign: "!", input, line, attribute, trail: undefined, pins: [] };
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
