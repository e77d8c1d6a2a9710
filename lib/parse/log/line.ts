import { drop, type Passage } from "../../source/passage";
import type { Head } from "./head";
import type { Field } from "./record";

/** A line as its writer wrote it. Each stage that takes a wrapper off updates it in place. */
export interface Line {
  passage: Passage;
  /** More than one line of the input if it had been cut. */
  first: number;
  last: number;
  unit: string;
  /** The container, pod or job that its wrappers name. */
  origin: string;
  /** A wrapper says that it went to standard output, so it is no part of a log record. */
  stdout: boolean;
  /** Set by a wrapper that has replaced the line's own head. */
  head: Head | undefined;
  /** What else a wrapper said. */
  extra: Field[] | undefined;
  /** A value may lie across a cut or a colour code. */
  rejoined: boolean;
  /** The plugin host cut it, and the provider's next line is its rest. */
  overlong: boolean;
}

export function withoutCarriageReturns(passage: Passage): Passage {
  return passage.text.includes("\r") ? drop(passage, /\r{1,9}(?=\n|$)/g) : passage;
}
