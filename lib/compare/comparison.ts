import type { ProviderVersion, Run, Tool } from "../model/run/picture";
import type { Exchange } from "../parse/http/exchange";
import type { Action } from "../parse/plan/plan";
import type { Finding, Severity } from "../rules/rule";
import type { Place } from "../source/source";

export const SIDES = ["good", "bad"] as const;

export type SideName = (typeof SIDES)[number];
export type Both<Value> = Record<SideName, Value>;

/** One of the two things that are compared, analysed by itself. */
export interface Side {
  tool: Tool | undefined;
  providers: readonly ProviderVersion[];
  runs: readonly Run[];
  findings: readonly Finding[];
  /** Whether it has records at DEBUG, without which its lack of calls tells nothing. */
  debug: boolean;
}

/** Seen from good to bad. */
export type Change = "added" | "removed" | "changed";

/** One value that differs, spelled for display. It is undefined on the side that lacks it. */
export interface Detail extends Both<string | undefined> {
  part: "status" | "url" | "query" | "header" | "request" | "response" | "plan" | "error";
  /** A path with dots, in which `[]` stands for any item of a list. Empty for the part as a whole. */
  name: string;
  /** In how many calls or changes it differs. The values and places are those of the first. */
  count: number;
  places: Both<Place | undefined>;
}

interface Facts {
  change: Change;
  resources: string[];
  details: Detail[];
  /** The first lines that show it. On the side that lacks it, what stands nearest to it, if anything does. */
  places: Both<Place[]>;
}

export interface VersionDifference extends Facts, Both<string | undefined> {
  kind: "version";
  name: string;
}

export interface OutcomeDifference extends Facts, Both<Run["outcome"]> {
  kind: "outcome";
}

/** All calls of one endpoint that were added, or removed, or changed. */
export interface CallDifference extends Facts, Pick<Exchange, "method" | "operation" | "provider"> {
  kind: "call";
  /** With `{id}` for each segment that names an object. */
  path: string;
  count: number;
  writes: boolean;
  /** The status with which it fails in bad, where it did not fail so in good. Null: it got no answer. */
  failsWith: number | null | undefined;
}

export interface PlanDifference extends Facts, Both<Action | undefined> {
  kind: "plan";
  /** The address without instance keys. */
  block: string;
}

export interface ErrorDifference extends Facts {
  kind: "error";
  summary: string;
}

export interface FindingDifference extends Facts {
  kind: "finding";
  rule: string;
  severity: Severity;
  message: string;
  attributes: string[];
}

/** In milliseconds. */
export interface TimeDifference extends Facts, Both<number> {
  kind: "time";
  what: string;
}

export type Difference =
  | VersionDifference
  | OutcomeDifference
  | CallDifference
  | PlanDifference
  | ErrorDifference
  | FindingDifference
  | TimeDifference;

export interface SideSummary {
  commands: string[];
  outcome: Run["outcome"];
  /** In milliseconds. */
  duration: number | undefined;
  calls: number;
  /** The changes of its plans. Undefined if it has no plan. */
  changes: number | undefined;
}

/** What is said of the first difference. */
export interface Lead {
  /** It is a call that fails, or that bears on something which went wrong. */
  isCause: boolean;
  /** Why it comes first, as a sentence. */
  reason: string;
}

/** Plain data. */
export interface Comparison extends Both<SideSummary> {
  /** Nothing differs but, perhaps, the time. */
  alike: boolean;
  /** The likeliest cause first. */
  differences: Difference[];
  /** Undefined if the two are alike. */
  lead: Lead | undefined;
  /** What could not be compared, as sentences. */
  caveats: string[];
}

export function both<Value>(make: (side: SideName) => Value): Both<Value> {
  return { good: make("good"), bad: make("bad") };
}
