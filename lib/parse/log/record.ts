import type { Passage } from "../../source/passage";

export type Level = "trace" | "debug" | "info" | "warn" | "error";

export const WRAPPER_LOGGER = "wrapper";

export interface Field {
  key: string;
  /** With the logger's quoting undone. A list, or a nested object of a JSON record, is given as it was written. */
  value: Passage;
}

/**
 * One thing that was logged or printed, with wrappers, colours, heads and the route into the log undone:
 * its text is what the writer wrote, with "\n" between lines and no CR before it.
 * Every line of an input that holds any text belongs to a record.
 */
export interface LogRecord {
  /**
   * `log`: has a head, or is a `TF_LOG=JSON` object.
   * `console`: a run of headless lines, such as progress, a plan, a diagnostic, a `.tf` file or an issue's prose.
   *   One plan may come as several, in order.
   * `event`: one object of the `-json` interface.
   */
  readonly kind: "log" | "console" | "event";
  /** Lines of other records may lie between these two. Records come in order of `first`. */
  readonly first: number;
  readonly last: number;
  /** The Terragrunt unit or CI job that printed it, else "". Each unit is a log of its own. */
  readonly unit: string;
  /** Milliseconds since 1970. A stamp without a zone is taken to be in the zone of the stamps around it. */
  readonly time: number | undefined;
  /** The writer's own level, where the route hid it behind another. */
  readonly level: Level | undefined;
  /** Such as `provider.terraform-provider-x_v1.2.3_x5` or `backend-s3`; "" for core. */
  readonly logger: string;
  /** The short name, such as `x`, of the provider that wrote it. */
  readonly provider: string | undefined;
  /** Without the inner date and level of Go's `log`, and without the fields. */
  readonly message: Passage;
  readonly fields: readonly Field[];
  /** Pieces of one line were put together, so a value may lie across a cut. */
  readonly rejoined: boolean;
}

/** Whether the record only holds what a wrapper said beside a line. That may be private, but is no part of the run. */
export function isWrapperNote(record: LogRecord): boolean {
  return record.logger === WRAPPER_LOGGER;
}

export function fieldText({ fields }: LogRecord, key: string): string | undefined {
  for (const field of fields) if (field.key === key) return field.value.text;
  return undefined;
}
