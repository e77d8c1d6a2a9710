import type { Profile } from "../lib/redact/settings";
import type { Severity } from "../lib/rules/rule";
import type { Format } from "../lib/share/request";

/** Always the same, if it is free: a browser keeps the app for offline use under its address. */
export const DEFAULT_PORT = 7438;

export interface ServeOptions {
  port?: number;
}

/** Those of every subcommand that reads logs. */
export interface ReadingOptions {
  profile?: Profile;
  config?: string[];
  learnFrom?: string[];
  workers?: number;
  quiet?: boolean;
}

export interface RedactOptions extends ReadingOptions {
  output?: string;
  outDir?: string;
}

export interface AnalyzeOptions extends ReadingOptions {
  json?: boolean;
  unredacted?: boolean;
  failOn?: Severity;
  verbose?: boolean;
  reply?: boolean;
  /** Counted from 1. */
  run?: number;
}

export interface ReviewOptions extends ReadingOptions {
  json?: boolean;
  verbose?: boolean;
}

export interface DiffOptions extends ReadingOptions {
  json?: boolean;
  markdown?: boolean;
  verbose?: boolean;
  /** Counted from 1, in that side's file. */
  goodRun?: number;
  badRun?: number;
  withGood?: string[];
  withBad?: string[];
}

export interface ShareOptions extends ReadingOptions {
  format?: Format;
  output?: string;
  resource?: string[];
  provider?: string[];
  finding?: string[];
  note?: string;
  repro?: string;
}

export interface RunOptions extends ReadingOptions {
  output?: string;
  force?: boolean;
  note?: string;
  repro: boolean;
}

export interface ReplayOptions {
  pluginDir?: string[];
  provider?: string[];
  env?: string[];
  tool?: string;
  keep?: string;
  serve?: boolean;
  timeout: number;
  json?: boolean;
}
