import type { ProviderVersion, Run, Tool } from "./picture";

/** What was counted in the inputs. Those of several parts of a log add up. */
export interface Facts {
  tool: Tool | undefined;
  providers: ProviderVersion[];
  platform: string | undefined;
  /** Each once, in order of the runs. */
  commands: string[];
  runs: number;
  /** The worst of any run. */
  outcome: Run["outcome"];
  /** How many runs had each outcome. */
  outcomes: Record<Run["outcome"], number>;
  /** In milliseconds, of all runs that have timestamps. */
  duration: number | undefined;
  lines: number;
  linesNotUnderstood: number;
  /** The format that a slice names; undefined if no input is one. */
  sliceFormat: number | undefined;
  /** Those that logged any request. */
  providersWithTraffic: string[];
  has: {
    log: boolean;
    debug: boolean;
    cutStart: boolean;
    cutEnd: boolean;
    traffic: boolean;
    bodies: boolean;
    plan: boolean;
    apply: boolean;
    error: boolean;
    config: boolean;
  };
}
