import type { LineRange, Place } from "../../source/source";

export type Action = "create" | "update" | "replace" | "delete" | "read" | "import" | "move" | "forget";

export interface PlanValue {
  kind: "string" | "number" | "boolean" | "null" | "unknown" | "sensitive";
  /** A string unquoted, a number as written. For what is unknown or sensitive, the words that stand in for it. */
  text: string;
}

/** A comment among attributes, such as "(3 unchanged attributes hidden)". */
export interface Remark {
  text: string;
  line: number;
  /** How many of its siblings come before it. */
  position: number;
}

/** An attribute, block, map entry or list element of a resource's diff. */
export interface DiffNode {
  /** "" for a list's element, a heredoc's line and the value inside `jsonencode`. */
  name: string;
  shape: "scalar" | "list" | "map" | "block" | "json" | "heredoc";
  change: "add" | "remove" | "update" | "keep";
  /**
   * For scalars and heredocs. Absent on the side where the value does not exist.
   * A collection has one only for a side that is no collection: `[…] -> (known after apply)`.
   */
  before?: PlanValue;
  after?: PlanValue;
  forcesReplacement: boolean;
  children: DiffNode[];
  /** The whole new value, where one collection or heredoc turns into another kind: `{…} -> […]`. */
  becomes?: DiffNode;
  lines: LineRange;
  /** A map's key, which is printed in quotes. */
  quoted?: true;
  /** Marked `# whitespace changes`: JSON that differs in formatting alone. */
  reformatted?: true;
  /** Unchanged, and known only from a JSON plan: Terraform would not print it. */
  hidden?: true;
  remarks?: Remark[];
}

export interface ResourceChange {
  /** "" for a scrap of a diff that has no header. */
  address: string;
  type: string;
  action: Action;
  place: Place;
  attributes: DiffNode[];
  remarks?: Remark[];
  /** What follows the address in the header: "must be replaced". */
  headline: string;
  /** The comments under the header: `(imported from "id")`. */
  notes: string[];
  /** The sign before `resource`, which for a replacement tells the order. */
  sign: string;
  /** Why it is replaced, if no attribute is the reason. */
  reason?: "tainted" | "requested" | "triggered";
  /** A replacement that only forgets the old object, and does not destroy it. */
  keepsOld?: true;
  /** If the object is being imported: the id given, or "" for an import by identity. */
  importId?: string;
  /** `partial`: lines were left out or not understood. `none`: the format gives no attributes. */
  detail: "whole" | "partial" | "none";
}

export interface Plan {
  place: Place;
  unit: string;
  changes: ResourceChange[];
  /** Changes made outside Terraform. They are not planned. */
  drift: ResourceChange[];
  /** From the `Plan:` line. A pasted excerpt shows fewer changes than it counts. */
  totals?: { add: number; change: number; destroy: number };
  /** Printed by an acceptance test because it was not empty after an apply. */
  afterApply?: true;
}

export const UNKNOWN: PlanValue = { kind: "unknown", text: "(known after apply)" };
export const SENSITIVE: PlanValue = { kind: "sensitive", text: "(sensitive value)" };

export function diffNode(name: string, shape: DiffNode["shape"], change: DiffNode["change"], line: number): DiffNode {
  return { name, shape, change, forcesReplacement: false, children: [], lines: [line, line] };
}

/** Gives a scalar its one value, on the side or sides that its change implies. */
export function holding(node: DiffNode, value: PlanValue): DiffNode {
  if (node.change !== "add") node.before = value;
  if (node.change !== "remove") node.after = value;
  return node;
}
