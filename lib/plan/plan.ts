import type { LineRange, Place } from "../source/source";

export type Action = "create" | "update" | "replace" | "delete" | "read" | "import" | "move" | "forget";

export interface PlanValue {
  kind: "string" | "number" | "boolean" | "null" | "unknown" | "sensitive";
  /** A string unquoted, a number as written. */
  text: string;
}

/** An attribute, block, map entry or list element of a resource's diff. */
export interface DiffNode {
  /** "" for a list's element. */
  name: string;
  shape: "scalar" | "list" | "map" | "block" | "json" | "heredoc";
  change: "add" | "remove" | "update" | "keep";
  /** For scalars and heredocs. Absent on the side where the value does not exist. */
  before?: PlanValue;
  after?: PlanValue;
  forcesReplacement: boolean;
  children: DiffNode[];
  lines: LineRange;
}

export interface ResourceChange {
  /** "" for a scrap of a diff that has no header. */
  address: string;
  type: string;
  action: Action;
  place: Place;
  attributes: DiffNode[];
}

export interface Plan {
  place: Place;
  unit: string;
  changes: ResourceChange[];
  /** Changes made outside Terraform. They are not planned. */
  drift: ResourceChange[];
}
