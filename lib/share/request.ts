// Plain data only: the page imports this file without pulling in the engine.

export const FORMATS = ["log", "gzip", "markdown", "bundle", "har", "har-zip", "cassette"] as const;
export type Format = (typeof FORMATS)[number];

export const COMPRESSED: Partial<Record<Format, Format>> = { log: "gzip", har: "har-zip" };

/** What a slice is about. It holds all that bears on any of these. */
export interface Selection {
  /** Addresses. One of a module or of a resource with `count` or `for_each` stands for all that it holds. */
  resources: string[];
  /** Short names, such as `aws`. */
  providers: string[];
  /** Indices into `Report.findings`. */
  findings: number[];
}

export interface ExportRequest {
  format: Format;
  /** Makes it a slice, in any format. */
  selection?: Selection;
  /** For a whole `log` or `gzip`: this input alone. Otherwise the inputs follow one another in one file. */
  input?: number;
  /** The reporter's own words in Markdown, for `markdown` and `bundle`. They are redacted like the log. */
  note?: string;
  /** For a `bundle`: the input that is the plan's JSON, from which a reproduction is made. */
  repro?: number;
  /** For a `bundle` without a reproduction: leaves out each input that is a plan's JSON, as a reproduction does. */
  withoutPlanJson?: boolean;
}

/** GitHub's limits: the characters of an issue or comment, and the bytes of an attached file. */
export const ISSUE_CHARS = 65_536;
export const ATTACHMENT_BYTES = 25_000_000;

/** The longest note. It must leave room in an issue body for the rest. */
export const NOTE_CHARS = 4000;
