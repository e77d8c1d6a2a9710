import type { Picture } from "../model/run/picture";
import type { KeyPath } from "../parse/values/tree";
import type { Place } from "../source/source";

export type Severity = "error" | "warning" | "info";
export type Confidence = "certain" | "likely" | "possible";
export type Fault = "provider" | "api" | "configuration" | "environment";

/** Lines that back a finding. Those of a request or response are exactly that message's place. */
export interface Evidence extends Place {
  /** What these lines show, such as "the soft-deleted item". */
  label: string;
  /** The very field to mark in that message's body. */
  field?: KeyPath;
}

/** What a rule saw, once. What it leaves out is taken from the rule. */
export interface Observation {
  /** Observations of one rule with the same key have one cause, and become one finding. */
  key: string;
  /** A plain sentence with the values involved. */
  message: string;
  evidence: Evidence[];
  resource?: string;
  /** Further resources, where the message already speaks for all of them. */
  others?: string[];
  /** The attribute's name, or its path with dots. */
  attribute?: string;
  /** In its place, where the message is about several. */
  attributes?: readonly string[];
  severity?: Severity;
  confidence?: Confidence;
  fault?: Fault;
  cause?: string;
  workaround?: string;
}

export interface Rule {
  id: string;
  /** The kind of bug in one line, for lists and the manual. */
  summary: string;
  /** For the manual: when it fires, and the look-alikes on which it does not. */
  fires: string;
  silent: string;
  severity: Severity;
  fault: Fault;
  cause: string;
  workaround: string;
  /** What it cannot work without; the triage view lists the rules that lacked something as not checked. */
  needs: readonly ("plan" | "traffic" | "config")[];
  /** Rules whose findings on the same resource or lines are mere symptoms of this one's. */
  explains?: readonly string[];
  /** It says that something failed and not why, so the fault is that of the finding which explains it. */
  general?: true;
  check(picture: Picture): Iterable<Observation>;
}

/** Plain data, safe to send between workers. */
export interface Finding {
  rule: string;
  severity: Severity;
  confidence: Confidence;
  fault: Fault;
  /** The statement, and how often the same was seen. */
  message: string;
  /** The message of its gravest observation alone. */
  statement: string;
  cause: string;
  workaround: string;
  resources: string[];
  attributes: string[];
  evidence: Evidence[];
  /** How many observations it stands for, and the key that they share. */
  count: number;
  key: string;
  /** Findings of one cause share a number. They are listed together, root cause first, the gravest story first. */
  story: number;
}
