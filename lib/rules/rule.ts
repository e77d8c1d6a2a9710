import type { Picture } from "../model/run/picture";
import type { Exchange } from "../parse/http/exchange";
import type { KeyPath } from "../parse/values/tree";
import type { Place } from "../source/source";
import type { Confidence, Link } from "./confidence";
import type { Failure } from "./shared/errors/failures";

export type Severity = "error" | "warning" | "info";
export type Fault = "provider" | "api" | "configuration" | "environment" | "unknown";

/** Lines that back a finding. Those of a request or response are exactly that message's place. */
export interface Evidence extends Place {
  /** What these lines show, such as "the soft-deleted item". */
  label: string;
  /** The very field to mark in that message's body. */
  field?: KeyPath;
}

/** Evidence, with what ties it to the claim. */
export interface Citation extends Evidence {
  links?: Some<Link>;
  /** A call that the claim takes to be its resource's. */
  call?: Exchange;
}

/** A list whose entries may be written `condition && entry`. */
export type Some<Item> = readonly (Item | false | undefined)[];

export interface Advice {
  fault: Fault;
  cause: string;
  workaround: string;
}

/** What a rule saw, once. What it leaves out is taken from the rule. */
export interface Observation extends Partial<Advice> {
  /** Observations of one rule with the same key have one cause, and become one finding. */
  key?: string;
  /** A plain sentence with the values involved. */
  message: string;
  /** The error that it explains. That gives the resource, the last of the evidence, and its message as part of the key. */
  failure?: Failure;
  evidence?: Some<Citation>;
  /** What the reasoning rests on, beside the evidence's own links. */
  links?: Some<Link>;
  resource?: string;
  /** Further resources, where the message already speaks for all of them. */
  others?: string[];
  /** Names, or paths with dots. */
  attributes?: Some<string>;
  severity?: Severity;
}

/** Its advice holds wherever it fires. Where that depends on the evidence, observations give their own. */
export interface Rule extends Advice {
  id: string;
  /** The kind of bug in one line, for lists and the manual. */
  summary: string;
  /** For the manual: when it fires, and the look-alikes on which it does not. */
  fires: string;
  silent: string;
  severity: Severity;
  /** A step of its reasoning that no log states, so that its findings are at best likely. */
  infers?: string;
  /** What it cannot work without; the triage view lists the rules that lacked something as not checked. */
  needs?: readonly Need[];
  /** Rules whose findings on the same resource or lines are mere symptoms of this one's. */
  explains?: readonly string[];
  /** It says that something failed and not why, so it takes the advice of the finding which explains it. */
  general?: true;
  check(picture: Picture): Iterable<Observation>;
}

export type Need = "plan" | "traffic" | "config";

/** Plain data, safe to send between workers. */
export interface Finding extends Advice {
  rule: string;
  severity: Severity;
  confidence: Confidence;
  /** Why it is not certain: its weakest links, in words. */
  doubts: string[];
  /** The statement, and how often the same was seen. */
  message: string;
  /** The message of its gravest observation alone. */
  statement: string;
  resources: string[];
  attributes: string[];
  evidence: Evidence[];
  /** How many observations it stands for, and the key that they share. */
  count: number;
  key: string;
  /** Findings of one cause share a number. They are listed together, root cause first, the gravest story first. */
  story: number;
}
