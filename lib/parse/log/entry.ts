import type { Passage } from "../../source/passage";
import type { Head } from "./head";
import type { Field, LogRecord } from "./record";

/** One write to the log, or a run of console lines: a record before its route is undone. */
export interface Entry {
  kind: LogRecord["kind"];
  first: number;
  last: number;
  unit: string;
  head: Head | undefined;
  /** All that follows the head; only the message, if `fields` is set. */
  text: Passage;
  fields: Field[] | undefined;
  /** It came through the plugin's structured logger, so it is whole. */
  structured: boolean;
  overlong: boolean;
  rejoined: boolean;
}
