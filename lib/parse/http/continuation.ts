import type { Dialect, Piece } from "./dialect";
import { agree, type Draft, isComplete } from "./draft";
import { samePath } from "./url";

// Many loggers write one message as several records, and parallel calls can come between them.

/** How far back a piece looks for its message: Terraform runs ten calls at once. */
export const RECENT = 24;

/** Where a piece was logged. */
export interface Setting {
  dialect: Dialect;
  rpcId: string | undefined;
  /** The first line of its record. */
  line: number;
}

/** The earlier message that this piece is a part of, if any. */
export function continued(drafts: readonly Draft[], piece: Piece, setting: Setting): Draft | undefined {
  const opens = piece.method !== undefined || piece.url !== undefined || piece.status !== undefined;
  if (opens && piece.wording === undefined) return undefined;
  const recent = drafts.slice(-RECENT).filter((it) => agree(it.origin.rpcId, setting.rpcId) && agree(it.id, piece.id));
  const last = recent.at(-1);
  if (opens) return last && repeats(piece, setting.dialect, last) ? last : undefined;
  if (!piece.side) return last;
  const run = recent.slice(recent.findLastIndex((it) => it.side !== piece.side) + 1);
  if (piece.wording !== undefined) return neighbourOf(piece, run, setting);
  const own = recent.filter((it) => it.side === piece.side && it.dialect === setting.dialect);
  return awaiting(piece, own, run);
}

function repeats(piece: Piece, dialect: Dialect, last: Draft): boolean {
  if (last.side !== piece.side) return false;
  // A request's body is often logged before the request itself.
  if (last.method === undefined && last.hasBody && piece.method === "GET") return false;
  if (!agree(last.method, piece.method) || !agree(last.status, piece.status)) return false;
  if (last.url !== undefined && piece.url !== undefined && !samePath(last.url, piece.url)) return false;
  if (!isComplete(last)) return true;
  if (last.dialect.family !== dialect.family || last.wording === undefined) return false;
  // One answer may be logged at two levels, and only the finer one has its body.
  const addsBody = piece.status !== undefined && piece.url !== undefined && Boolean(piece.body) && !last.showsBody;
  return addsBody || last.wording !== piece.wording;
}

function expectsBody({ method, status, side }: Draft): boolean {
  return side === "request" ? method?.startsWith("P") !== false : status !== 204 && status !== 304;
}

/** In free wording only the latest messages are believed: such loggers print bodies in many other places too. */
function neighbourOf(piece: Piece, run: Draft[], { rpcId, line }: Setting): Draft | undefined {
  const last = run.at(-1);
  if (!last || piece.body === undefined || last.lines[1] >= line) return last;
  const isOwnCall = (draft: Draft): boolean => rpcId !== undefined && draft.dialect.detail !== "dump";
  const lacking = run.findLast((it) => !it.hasBody && (expectsBody(it) || isOwnCall(it)));
  return lacking ?? (piece.side === "response" || piece.body === "" ? last : undefined);
}

/** A fixed form logs each part once, so the earliest message of the latest run that lacks it is next in turn. */
function awaiting({ body, operation }: Piece, own: Draft[], run: Draft[]): Draft | undefined {
  const inTurn = (drafts: Draft[]): Draft | undefined => drafts.find((it) => run.includes(it)) ?? drafts.at(-1);
  if (body === undefined) return inTurn(own.filter((it) => !it.hasHeaders)) ?? own.at(-1);
  const lacking = own.filter((it) => !it.showsBody);
  const expecting = lacking.filter(expectsBody);
  const firstKey = /^\{\s*"(\w+)"/.exec(body)?.[1];
  const named = expecting.filter((it) => (operation ? it.topic === operation : firstKey && it.url?.includes(firstKey)));
  return inTurn(named) ?? inTurn(body === "" ? lacking : expecting) ?? lacking.at(-1) ?? own.at(-1);
}
