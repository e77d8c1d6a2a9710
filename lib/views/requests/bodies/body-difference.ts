import { diffArrays } from "diff";
import type { Body } from "../../../parse/http/exchange";
import type { Tree } from "../../../parse/values/tree";
import { changedCharacters } from "../../text/changed-characters";
import { clip, type Mark } from "../../text/text";

const CONTEXT = 3;
const ROW_CHARS = 600;
const BEFORE_CHANGE = 100;
/** Aligning takes time in step with the square of this. */
const MOST_EDITS = 2000;

export type DifferenceRow =
  { kind: "same" | "removed" | "added"; text: string; marks: Mark[] } | { kind: "gap"; lines: number };

export interface DifferenceSummary {
  rows: number;
  added: number;
  removed: number;
  /** Both bodies were decoded, so layout and the order of keys play no part. */
  structural: boolean;
  /** They differ too much to align: all between the first and the last difference counts as changed. */
  rough: boolean;
  /** Of the first body and the second. Unless both are whole, what the log lacks of them may differ too. */
  states: [Body["state"], Body["state"]];
}

type Entry = { kind: "same" | "removed" | "added"; text: string; other?: string } | { kind: "gap"; lines: number };

export class BodyDifference {
  readonly summary: DifferenceSummary;
  private readonly entries: Entry[] = [];

  constructor(first: Body, second: Body) {
    const structural = [first, second].every((body) => body.tree || body.text === "");
    const [before, after] = [first, second].map((body) => linesOf(body, structural));
    const { stretches, rough } = align(before, after);
    for (const [index, stretch] of stretches.entries()) {
      this.addSame(stretch.same, index > 0, stretch.removed.length + stretch.added.length > 0);
      for (const [at, text] of stretch.removed.entries())
        this.entries.push({ kind: "removed", text, other: stretch.added[at] });
      for (const [at, text] of stretch.added.entries())
        this.entries.push({ kind: "added", text, other: stretch.removed[at] });
    }
    const total = (side: "added" | "removed"): number => stretches.reduce((sum, it) => sum + it[side].length, 0);
    this.summary = {
      rows: this.entries.length,
      added: total("added"),
      removed: total("removed"),
      structural,
      rough,
      states: [first.state, second.state],
    };
  }

  rows(from: number, to: number): DifferenceRow[] {
    return this.entries.slice(from, to).map((entry) => {
      if (entry.kind === "gap") return entry;
      if (entry.other === undefined) return { kind: entry.kind, text: clip(entry.text, ROW_CHARS), marks: [] };
      const [text, other] = aroundFirstChange(entry.text, entry.other);
      const marks =
        entry.kind === "added" ? changedCharacters(other, text).after : changedCharacters(text, other).before;
      return { kind: entry.kind, text, marks };
    });
  }

  private addSame(lines: string[], afterChange: boolean, beforeChange: boolean): void {
    const head = afterChange ? CONTEXT : 0;
    const tail = beforeChange ? CONTEXT : 0;
    const hidden = lines.length - head - tail;
    const same = (text: string): Entry => ({ kind: "same", text });
    if (hidden <= 1) this.entries.push(...lines.map(same));
    else {
      const gap: Entry = { kind: "gap", lines: hidden };
      this.entries.push(...lines.slice(0, head).map(same), gap, ...lines.slice(lines.length - tail).map(same));
    }
  }
}

/** Lines that both sides have, then those in which they differ. */
interface Stretch {
  same: string[];
  removed: string[];
  added: string[];
}

function align(before: string[], after: string[]): { stretches: Stretch[]; rough: boolean } {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) return { stretches: alignEnds(before, after), rough: true };
  const stretches: Stretch[] = [];
  for (const { value, added, removed } of changes) {
    if ((!added && !removed) || stretches.length === 0) stretches.push({ same: [], removed: [], added: [] });
    stretches[stretches.length - 1][added ? "added" : removed ? "removed" : "same"] = value;
  }
  return { stretches, rough: false };
}

function alignEnds(before: string[], after: string[]): Stretch[] {
  const head = commonStart(before, after);
  const tail = commonStart(before.slice(head).reverse(), after.slice(head).reverse());
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  return [
    { same: before.slice(0, head), removed: middle(before), added: middle(after) },
    { same: before.slice(before.length - tail), removed: [], added: [] },
  ];
}

function commonStart(first: ArrayLike<string>, second: ArrayLike<string>): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

function aroundFirstChange(text: string, other: string): string[] {
  const same = commonStart(text, other);
  const start = same > ROW_CHARS - BEFORE_CHANGE ? same - BEFORE_CHANGE : 0;
  return [text, other].map((it) => (start > 0 ? "…" : "") + clip(it.slice(start), ROW_CHARS));
}

function linesOf(body: Body, structural: boolean): string[] {
  if (body.text === "") return [];
  return structural && body.tree ? treeLines(body.tree) : body.text.split(/\r?\n/);
}

/** One value a line, with keys in order, and elements unnumbered so that one more does not shift the rest. */
function treeLines(root: Tree): string[] {
  const lines: string[] = [];
  const pending = root.children.length > 0 ? members(root, "") : [{ tree: root, indent: "", label: "" }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    lines.push(`${next.indent}${next.label}${valueText(next.tree)}`.trimEnd());
    for (const member of members(next.tree, `${next.indent}  `)) pending.push(member);
  }
  return lines;
}

/** Last first, as a stack needs them. */
function members({ kind, children }: Tree, indent: string): { tree: Tree; indent: string; label: string }[] {
  const ordered =
    kind === "object" ? children.toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key)) : children;
  return ordered.map((tree) => ({ tree, indent, label: kind === "array" ? "- " : `${tree.key}: ` })).reverse();
}

function valueText({ kind, text, children }: Tree): string {
  if (kind === "object") return children.length > 0 ? "" : "{}";
  if (kind === "array") return children.length > 0 ? "" : "[]";
  return kind === "string" ? JSON.stringify(text) : text;
}
