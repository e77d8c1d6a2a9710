import { Recent } from "../../../base/recent";
import type { Body } from "../../../parse/http/exchange";
import type { KeyPath } from "../../../parse/values/tree";
import type { RangeList } from "../../lists/range-list";
import { clip, pageOf, type TextPage } from "../../text/text";
import { Outline, type OutlineRow } from "./outline";

/** An excerpt shows a body of this many rows whole. */
const EXCERPT_ROWS = 14;
const EXCERPT_CHARS = 1200;
/** Of a longer body: the siblings on each side of a mark, the rows under it, and the start if nothing is marked. */
const AROUND_MARK = 2;
const UNDER_MARK = 16;
const OPENING_ROWS = 10;
const MOST_MARKS = 8;

/** A field of a body that a finding or a trail points at. */
export interface FieldMark {
  field: KeyPath;
  label: string;
  kind: "evidence" | "trail";
}

export interface BodyRow extends OutlineRow {
  folded: boolean;
  /** Those of the marks on this very node. */
  labels: Omit<FieldMark, "field">[];
  /** It is, or lies under, a marked node. */
  marked: FieldMark["kind"] | undefined;
}

/** Nodes at depth `from` and deeper start folded; the `toggled` ones are the other way. */
export interface Folding {
  from: number;
  toggled: number[];
}

/** Rows that are left out, from this node on. */
interface Skipped {
  node: number;
  skipped: number;
}

/** The few rows of a body that matter. */
export type Excerpt = { rows: (BodyRow | Skipped)[] } | { text: string };

/** How many rows show, and which is the first marked one. */
export interface BodyShape {
  count: number;
  markedRow: number | undefined;
}

interface MarkedNode extends FieldMark {
  node: number;
}

export class BodyView {
  private readonly outline: Outline | undefined;
  private readonly foldings = new Recent<RangeList>(2);

  constructor(private readonly body: Body) {
    this.outline = body.tree && new Outline(body.tree);
  }

  /** Null if the body is no tree. */
  shape(folding: Folding, marks: readonly FieldMark[]): BodyShape | null {
    if (!this.outline) return null;
    const shown = this.shown(this.outline, folding);
    const [first] = locate(this.outline, marks);
    return { count: shown.length, markedRow: first && shown.positionOf(first.node + 1) - 1 };
  }

  rows(folding: Folding, marks: readonly FieldMark[], from: number, to: number): BodyRow[] {
    const { outline } = this;
    if (!outline) return [];
    const marked = locate(outline, marks);
    return this.shown(outline, folding)
      .slice(from, to)
      .map((node) => {
        const row = markedRow(outline, node, marked);
        return { ...row, folded: row.children > 0 && row.depth >= folding.from !== folding.toggled.includes(node) };
      });
  }

  /** The row of a row's parent, or its own at the top. */
  parentRow(folding: Folding, row: number): number {
    if (!this.outline) return row;
    const shown = this.shown(this.outline, folding);
    const parent = this.outline.parent(shown.at(row));
    return parent < 0 ? row : shown.positionOf(parent);
  }

  /** The text of one value, or with no node that of the whole body. */
  page(node: number | null, page: number): TextPage {
    return pageOf(node === null ? this.body.text : (this.outline?.text(node) ?? ""), page);
  }

  excerpt(marks: readonly FieldMark[]): Excerpt {
    const { outline } = this;
    if (!outline) return { text: clip(this.body.text.trim(), EXCERPT_CHARS) };
    const marked = locate(outline, marks);
    const rows: (BodyRow | Skipped)[] = [];
    let next = 0;
    for (const node of excerptNodes(outline, marked)) {
      if (node === next + 1) rows.push(markedRow(outline, next, marked));
      else if (node > next) rows.push({ node: next, skipped: node - next });
      rows.push(markedRow(outline, node, marked));
      next = node + 1;
    }
    if (next < outline.length) rows.push({ node: next, skipped: outline.length - next });
    return { rows };
  }

  private shown(outline: Outline, folding: Folding): RangeList {
    return this.foldings.get(folding, () => outline.shown(folding.from, new Set(folding.toggled)));
  }
}

function locate(outline: Outline, marks: readonly FieldMark[]): MarkedNode[] {
  return marks.flatMap((mark) => {
    const node = outline.find(mark.field);
    return node === undefined ? [] : [{ ...mark, node }];
  });
}

function markedRow(outline: Outline, node: number, marks: readonly MarkedNode[]): BodyRow {
  const over = marks.filter((mark) => mark.node <= node && node < outline.end(mark.node));
  const kinds = new Map(over.filter((mark) => mark.node === node).map(({ label, kind }) => [label, kind]));
  const labels = Array.from(kinds, ([label, kind]) => ({ label, kind }));
  // The innermost mark decides: a trail's field stands out from the marked item around it.
  const marked = over.toSorted((a, b) => b.node - a.node)[0]?.kind;
  return { ...outline.row(node), folded: false, labels, marked };
}

function excerptNodes(outline: Outline, marks: readonly MarkedNode[]): number[] {
  const nodes = new Set<number>();
  function add(from: number, to: number): void {
    for (let node = Math.max(from, 0); node < Math.min(to, outline.length); node++) nodes.add(node);
  }
  if (outline.length <= EXCERPT_ROWS) add(0, outline.length);
  else if (marks.length === 0) add(0, OPENING_ROWS);
  for (const { node } of marks.slice(0, MOST_MARKS)) {
    const end = outline.end(node);
    add(node, Math.min(end, node + UNDER_MARK));
    for (let step = 0; step < AROUND_MARK; step++) {
      for (const near of [node - 1 - step, end + step])
        if (outline.parent(near) === outline.parent(node)) nodes.add(near);
    }
  }
  for (const node of nodes) if (outline.parent(node) >= 0) nodes.add(outline.parent(node));
  return [...nodes].sort((a, b) => a - b);
}
