import { fieldText, type LogRecord } from "../log/record";
import { detach, type LineRange } from "../source/source";
import type { Dialect, Piece } from "./dialect";
import { readPieces } from "./dialects/all";
import { agree, type Draft, isComplete, type Origin } from "./draft";
import { operationOf } from "./operation";
import { samePath } from "./url";

/** One provider, or core, in one run of one unit. No message is paired outside its writer. */
export interface Writer {
  drafts: Draft[];
  /** The dialect of its last record, if that was HTTP. */
  speaking: Dialect | undefined;
}

/** How far back a header, a body or an error looks for its message: Terraform runs ten calls at once. */
const RECENT = 24;
const RUN_START = /^(?:Terraform|OpenTofu) version: /;
const NETWORK_ERROR = /\b(Get|Post|Put|Patch|Delete|Head) "?(https?:\/\/[^\s"]+?)"?: (?![1-5]\d\d\b)/;

/** Turns records into requests and responses, joining those that were logged in pieces. */
export class Assembler {
  readonly writers: Writer[] = [];
  hasRunStart = false;
  private readonly units = new Map<string, Map<string, Writer>>();
  private readonly names = new Map<string, string>();
  private count = 0;

  /** `budget` is how many characters of headers and bodies may be kept. */
  constructor(private budget: number) {}

  add(record: LogRecord): void {
    if (record.kind === "event") return;
    const { text } = record.message;
    if (record.provider === undefined && RUN_START.test(text)) {
      this.units.delete(record.unit);
      this.hasRunStart = true;
      return;
    }
    const writer = this.writerOf(record);
    const reading = readPieces(record, writer.speaking);
    writer.speaking = reading?.dialect;
    if (reading) this.addPieces(record, writer, reading.dialect, reading.pieces);
    if (record.kind === "log" && reading?.dialect.detail !== "dump") this.noteFailure(record);
  }

  private writerOf({ unit, provider = "" }: LogRecord): Writer {
    let writers = this.units.get(unit);
    if (!writers) {
      writers = new Map();
      this.units.set(detach(unit), writers);
    }
    let writer = writers.get(provider);
    if (!writer) {
      writer = { drafts: [], speaking: undefined };
      writers.set(detach(provider), writer);
      this.writers.push(writer);
    }
    return writer;
  }

  private addPieces(record: LogRecord, writer: Writer, dialect: Dialect, pieces: Piece[]): void {
    const origin = this.originOf(record);
    let previous: Draft | undefined;
    for (const [index, piece] of pieces.entries()) {
      const lines = linesOf(record, piece, index === 0, index === pieces.length - 1);
      let draft = piece.sameRecord ? undefined : continued(writer.drafts, piece, dialect, origin.rpcId);
      if (!draft && piece.side) {
        draft = this.open(piece.side, dialect, origin, lines, record.time);
        if (piece.sameRecord) draft.request = previous;
        writer.drafts.push(draft);
      }
      if (!draft) continue;
      draft.lines[1] = Math.max(draft.lines[1], lines[1]);
      this.fill(draft, piece);
      previous = draft;
    }
  }

  private open(
    side: Draft["side"],
    dialect: Dialect,
    origin: Origin,
    lines: LineRange,
    time: number | undefined,
  ): Draft {
    return {
      order: this.count++,
      side,
      dialect,
      origin,
      lines,
      time,
      method: undefined,
      url: undefined,
      status: undefined,
      id: undefined,
      topic: undefined,
      operation: undefined,
      wording: undefined,
      complaint: false,
      pasted: undefined,
      request: undefined,
      failed: false,
      hasHeaders: false,
      hasBody: false,
      content: { headers: "", body: undefined },
    };
  }

  private fill(draft: Draft, piece: Piece): void {
    if (!isComplete(draft)) {
      draft.wording = this.name(piece.wording) ?? draft.wording;
      draft.complaint = piece.complaint ?? false;
    }
    draft.method ??= this.name(piece.method);
    if (piece.url && piece.url.length > (draft.url?.length ?? 0)) draft.url = detach(piece.url);
    draft.status ??= piece.status;
    draft.id ??= piece.id && detach(piece.id);
    draft.topic ??= this.name(piece.operation);
    draft.pasted ??= piece.pasted;
    if (draft.side === "request" && !draft.operation) {
      const operation = draft.topic
        ? { name: draft.topic }
        : operationOf(draft.url ?? "", piece.headers ?? "", piece.body ?? "");
      draft.operation = operation && { ...operation, name: this.name(operation.name) };
    }
    this.keepText(draft, piece.headers ?? "", draft.hasBody ? undefined : piece.body);
  }

  private keepText(draft: Draft, headers: string, body: string | undefined): void {
    draft.hasHeaders ||= headers !== "";
    draft.hasBody ||= body !== undefined && body !== "";
    const size = headers.length + (body?.length ?? 0);
    if (size > this.budget) draft.content = undefined;
    if (!draft.content) return;
    this.budget -= size;
    if (headers) draft.content.headers += detach(headers.endsWith("\n") ? headers : `${headers}\n`);
    if (body !== undefined) draft.content.body = detach(body);
  }

  private originOf(record: LogRecord): Origin {
    const dataSource = fieldText(record, "tf_data_source_type");
    const rpcId = fieldText(record, "tf_req_id");
    return {
      unit: this.name(record.unit),
      provider: this.name(record.provider),
      rpc: this.name(fieldText(record, "tf_rpc")),
      rpcId: rpcId && detach(rpcId),
      resourceType: this.name(dataSource ? `data.${dataSource}` : fieldText(record, "tf_resource_type")),
    };
  }

  /** One copy of a string that many messages share. */
  private name<Text extends string | undefined>(text: Text): Text {
    if (text === undefined) return text;
    let name = this.names.get(text);
    if (name === undefined) {
      name = detach(text);
      this.names.set(name, name);
    }
    return name as Text;
  }

  /** Go reports a call that got no answer as `Get "URL": cause`, and core repeats a provider's error. */
  private noteFailure(record: LogRecord): void {
    const text = fieldText(record, "error") ?? record.message.text;
    const error = text.includes("://") && NETWORK_ERROR.exec(text.slice(0, 4096));
    if (!error) return;
    const method = error[1].toUpperCase();
    for (const { drafts } of this.units.get(record.unit)?.values() ?? []) {
      const request = drafts
        .slice(-RECENT)
        .findLast((it) => it.side === "request" && it.method === method && samePath(it.url ?? "", error[2]));
      if (request) request.failed = true;
    }
  }
}

/** A log record's head and fields belong to its first and last message. Console text has neither. */
function linesOf(record: LogRecord, { extent }: Piece, isFirst: boolean, isLast: boolean): LineRange {
  if (!extent) return [record.first, record.last];
  const isLog = record.kind === "log";
  const first = isFirst && isLog ? record.first : extent.passage.lineAt(extent.from);
  const last = isLast && isLog ? record.last : extent.passage.lineAt(Math.max(extent.from, extent.to - 1));
  return [first, Math.max(first, last)];
}

/** The earlier message that this piece is a part of, if any. */
function continued(drafts: Draft[], piece: Piece, dialect: Dialect, rpcId: string | undefined): Draft | undefined {
  const opens = piece.method !== undefined || piece.url !== undefined || piece.status !== undefined;
  if (opens && piece.wording === undefined) return undefined;
  const recent = drafts.slice(-RECENT).filter((it) => agree(it.origin.rpcId, rpcId) && agree(it.id, piece.id));
  const last = recent.at(-1);
  if (opens) return last && repeats(piece, dialect, last) ? last : undefined;
  if (!piece.side) return last;
  return awaiting(recent, piece, dialect);
}

function repeats(piece: Piece, dialect: Dialect, last: Draft): boolean {
  if (last.side !== piece.side || last.dialect.family !== dialect.family || last.wording === undefined) {
    return last.side === piece.side && !isComplete(last);
  }
  if (piece.method === "GET" && last.method === undefined && last.hasBody) return false;
  if (!agree(last.method, piece.method) || !agree(last.status, piece.status)) return false;
  if (last.url !== undefined && piece.url !== undefined && !samePath(last.url, piece.url)) return false;
  return !isComplete(last) || last.wording !== piece.wording;
}

/** Parallel calls can come between a message's records, so the last message need not be the one. */
function awaiting(recent: Draft[], piece: Piece, dialect: Dialect): Draft | undefined {
  // In free wording only a neighbour is believed: such loggers print bodies in many other places too.
  const start = piece.wording === undefined ? 0 : recent.findLastIndex((it) => it.side !== piece.side) + 1;
  const candidates = recent
    .slice(start)
    .filter((it) => it.side === piece.side && (piece.wording !== undefined || it.dialect === dialect));
  if (piece.body === undefined) return candidates.findLast((it) => !it.hasHeaders) ?? candidates.at(-1);
  const lacking = candidates.filter((it) => !it.hasBody);
  const fitting = lacking.findLast((it) => (piece.operation ? it.topic === piece.operation : expectsBody(it)));
  // A request's body is often logged before the request itself, and then opens it.
  return fitting ?? lacking.at(-1) ?? (piece.side === "response" ? candidates.at(-1) : undefined);
}

function expectsBody({ method, status, side }: Draft): boolean {
  return side === "request" ? method?.startsWith("P") === true : status !== 204 && status !== 304;
}
