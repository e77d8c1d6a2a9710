import type { Passage } from "../../source/passage";
import type { LogRecord } from "../log/record";
import type { Exchange, Pasted } from "./exchange";

export type Side = "request" | "response";

/** Where a piece stands in a record that holds several. */
export interface Extent {
  passage: Passage;
  from: number;
  to: number;
}

/** What one record tells of one request or response. Pieces of several records may make one message. */
export interface Piece {
  /** Absent on a header or body that belongs to whichever message came last. */
  side?: Side;
  /** On a response, these two name the request that it answers. */
  method?: string;
  url?: string;
  status?: number;
  /** `Name: value` lines. */
  headers?: string;
  /** Absent if the log does not show it. */
  body?: string;
  extent?: Extent;
  /** An id that the logger gives to both halves. */
  id?: string;
  /** An operation's name that the logger gives to both halves. */
  operation?: string;
  /** On a request whose operation's name does not tell what it does. */
  intent?: Exchange["intent"];
  /** On a response: it answers the request that is the piece before it. */
  sameRecord?: boolean;
  /**
   * The logger's own words, where it has no fixed form. Two wordings in a row for one call tell of one attempt, and
   * a request with a wording is believed only once a request in those words has been answered.
   */
  wording?: string;
  /** The words are those of an error, which may only be quoting a call. */
  complaint?: boolean;
  pasted?: Pasted;
}

export interface Dialect {
  id: string;
  /** Dialects of one family may answer each other's requests. Without one, a dialect is a family of its own. */
  family?: string;
  /** A summary gives way to a dump when both tell of one attempt. A mention is no exchange without an answer. */
  detail: "dump" | "summary" | "mention";
  /** Where the log is not of HTTP: a sentence on how its calls were given a method, a path and a status. */
  assumed?: string;
  /** It tells again what a transport may have logged, so it counts only for operations that nothing else logs. */
  secondHand?: true;
  /** Undefined if the record is not of this dialect. Called on many records, so refuse cheaply. */
  read(record: LogRecord): Piece[] | undefined;
  /** Reads the record right after one of this dialect's, from the same writer, if no dialect knew it. */
  follow?(record: LogRecord): Piece[] | undefined;
}
