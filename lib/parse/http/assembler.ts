import { detach, type LineRange } from "../../source/source";
import { fieldText, type LogRecord } from "../log/record";
import { resourceTypeOf } from "../log/resource-type";
import { continued, RECENT } from "./continuation";
import type { Dialect, Piece } from "./dialect";
import { CORE_CHATTER, type Reading, readPieces } from "./dialects/all";
import { type Draft, isComplete, type Origin } from "./draft";
import { operationOf } from "./operation";
import { samePath } from "./url";

/** One provider, or core, in one run of one unit. No message is paired outside its writer. */
export interface Writer {
  drafts: Draft[];
}

const RUN_START = /^(?:Terraform|OpenTofu) version: /;
const NETWORK_ERROR = /\b(Get|Post|Put|Patch|Delete|Head) "?(https?:\/\/[^\s"]+?)"?: (?![1-5]\d\d\b)/;

/** Turns records into requests and responses, joining those that were logged in pieces. */
export class Assembler {
  readonly writers: Writer[] = [];
  hasRunStart = false;
  private readonly units = new Map<string, Map<string, Writer>>();
  private readonly names = new Map<string, string>();
  /** The writers whose last record may go on in the next, with its dialect. */
  private readonly speaking = new Map<Writer, Dialect>();
  private count = 0;

  /** `budget` is how many characters of headers and bodies may be kept. */
  constructor(private budget: number) {}

  add(record: LogRecord): void {
    if (record.kind === "event") return;
    const { text } = record.message;
    if (record.logger === "" && RUN_START.test(text)) {
      this.units.delete(record.unit);
      this.hasRunStart = true;
      return;
    }
    if (record.kind === "log" && CORE_CHATTER.test(text)) {
      if (this.speaking.size > 0 && record.logger === "") this.speaking.delete(this.writerOf(record));
      return;
    }
    const reading = readPieces(record) ?? this.readSequel(record);
    if (reading) this.addPieces(record, reading);
    if (record.kind === "log" && reading?.dialect.detail !== "dump") this.noteFailure(record);
  }

  private readSequel(record: LogRecord): Reading | undefined {
    if (this.speaking.size === 0) return undefined;
    const writer = this.writerOf(record);
    const dialect = this.speaking.get(writer);
    const pieces = dialect?.follow?.(record);
    if (!pieces) this.speaking.delete(writer);
    return dialect && pieces && { dialect, pieces };
  }

  private writerOf({ unit, provider = "" }: LogRecord): Writer {
    let writers = this.units.get(unit);
    if (!writers) {
      writers = new Map();
      this.units.set(detach(unit), writers);
    }
    let writer = writers.get(provider);
    if (!writer) {
      writer = { drafts: [] };
      writers.set(detach(provider), writer);
      this.writers.push(writer);
    }
    return writer;
  }

  private addPieces(record: LogRecord, { dialect, pieces }: Reading): void {
    const writer = this.writerOf(record);
    if (dialect.follow) this.speaking.set(writer, dialect);
    else this.speaking.delete(writer);
    const origin = this.originOf(record);
    const setting = { dialect, rpcId: origin.rpcId, line: record.first };
    let previous: Draft | undefined;
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index];
      const lines = linesOf(record, piece, index === 0, index === pieces.length - 1);
      let draft = piece.sameRecord ? undefined : continued(writer.drafts, piece, setting);
      if (!draft && piece.side) {
        draft = this.open(piece.side, dialect, origin, lines, record.time);
        if (piece.sameRecord) draft.request = previous;
        writer.drafts.push(draft);
      }
      // A body that is logged a second time adds nothing.
      if (!draft || (draft.hasBody && piece.body !== undefined && !piece.status && !piece.url)) continue;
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
      showsBody: false,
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
        ? { name: draft.topic, intent: piece.intent }
        : operationOf(draft.url ?? "", piece.headers ?? "", piece.body ?? "");
      if (operation) operation.name = this.name(operation.name);
      draft.operation = operation;
    }
    this.keepText(draft, piece.headers ?? "", draft.hasBody ? undefined : piece.body);
  }

  private keepText(draft: Draft, headers: string, body: string | undefined): void {
    draft.hasHeaders ||= headers !== "";
    draft.showsBody ||= body !== undefined;
    draft.hasBody ||= body !== undefined && body !== "";
    const size = headers.length + (body?.length ?? 0);
    if (size > this.budget) draft.content = undefined;
    if (!draft.content) return;
    this.budget -= size;
    if (headers) draft.content.headers += detach(headers.endsWith("\n") ? headers : `${headers}\n`);
    if (body !== undefined) draft.content.body = detach(body);
  }

  private originOf(record: LogRecord): Origin {
    const rpcId = fieldText(record, "tf_req_id");
    return {
      unit: this.name(record.unit),
      provider: this.name(record.provider),
      rpc: this.name(fieldText(record, "tf_rpc")),
      rpcId: rpcId && detach(rpcId),
      resourceType: this.name(resourceTypeOf(record)),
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
