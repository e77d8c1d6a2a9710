import type { Pack } from "../../packs/pack";
import type { BodyGap } from "../checklist/body-gaps";
import type { LogLink } from "../checklist/log-links";
import type { ProviderVersion, Run, Tool } from "./picture";

/** What was counted in the inputs. Those of several parts of a log add up. */
export interface Facts {
  tool: Tool | undefined;
  providers: ProviderVersion[];
  platform: string | undefined;
  /** Each once, in order of the runs. */
  commands: string[];
  /** The name of the Go test that ran: the first that failed, or else the first. */
  goTest: string | undefined;
  runs: number;
  /** The worst of any run. */
  outcome: Run["outcome"];
  /** How many runs had each outcome. */
  outcomes: Record<Run["outcome"], number>;
  /** In milliseconds, of all runs that have timestamps. */
  duration: number | undefined;
  lines: number;
  linesNotUnderstood: number;
  /** Lines that look like records at DEBUG or TRACE, and were not read as such. */
  unreadDebugLines: number;
  links: LogLink[];
  /** The format that a slice names; undefined if no input is one. */
  sliceFormat: number | undefined;
  /** Those that logged any request. */
  providersWithTraffic: string[];
  bodyGaps: BodyGap[];
  /** Those that the user gave. */
  packs: readonly Pack[];
  has: {
    log: boolean;
    debug: boolean;
    trace: boolean;
    cutStart: boolean;
    cutEnd: boolean;
    traffic: boolean;
    plan: boolean;
    /** Some plan shows its attributes, which that of `-json` does not. */
    planValues: boolean;
    apply: boolean;
    error: boolean;
    config: boolean;
    /** The rules had it from the project's files, but the reader of an export will not. */
    privateConfig: boolean;
  };
}
