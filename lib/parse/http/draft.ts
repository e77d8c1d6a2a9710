import type { LineRange } from "../../source/source";
import type { Dialect, Side } from "./dialect";
import type { Pairing, Pasted } from "./exchange";
import type { Content } from "./message";
import type { Operation } from "./operation";

/** Who logged a message. */
export interface Origin {
  unit: string;
  provider: string | undefined;
  rpc: string | undefined;
  rpcId: string | undefined;
  resourceType: string | undefined;
}

/** A request or response as put together from its pieces, before pairing. The fields are those of `Piece`. */
export interface Draft {
  /** Its position among the input's messages. */
  order: number;
  side: Side;
  dialect: Dialect;
  origin: Origin;
  lines: LineRange;
  time: number | undefined;
  method: string | undefined;
  url: string | undefined;
  status: number | undefined;
  id: string | undefined;
  /** The operation that the logger names on both halves. */
  topic: string | undefined;
  operation: Operation | undefined;
  wording: string | undefined;
  complaint: boolean;
  pasted: Pasted | undefined;
  /** On a response: the request of the same record. */
  request: Draft | undefined;
  /** On a request: an error says that it got no answer. */
  failed: boolean;
  hasHeaders: boolean;
  hasBody: boolean;
  /** Its body was logged, even if empty. */
  showsBody: boolean;
  /** Undefined once the budget for text is spent. */
  content: Content | undefined;
}

/** A request with its answer, if it has one. A one-line summary of a call is both. */
export interface Call {
  request: Draft;
  response: Draft | undefined;
  pairing: Pairing | undefined;
}

export function isComplete({ side, method, url, status }: Draft): boolean {
  return side === "request" ? method !== undefined && url !== undefined : status !== undefined;
}

export function familyOf({ dialect }: Draft): string {
  return dialect.family ?? dialect.id;
}

/** Neither contradicts the other. */
export function agree<T>(one: T | undefined, other: T | undefined): boolean {
  return one === undefined || other === undefined || one === other;
}
