import { unchunk } from "../../decode/chunks";
import { type Pair, rootScope } from "../../decode/pair";
import { join, type Passage, slice } from "../../log/passage";
import type { Field, LogRecord } from "../../log/record";
import { detach } from "../../source/source";
import { isCredential } from "../kinds";
import type { Segment } from "../segment";
import type { Sighting } from "../sighting";
import type { Find } from "./find";
import { Inspector } from "./inspector";
import { keyRole } from "./key-roles";
import { Memo } from "./memo";
import type { LearnOptions } from "./options";
import type { SensitiveName } from "./sensitive-names";
import { type Topic, Topics } from "./topics";

export interface SegmentSightings {
  sightings: Sighting[];
  providers: string[];
}

/** Terraform's own ids and stamps differ in every record, and would only flood the memo. */
const OWN_FIELDS = new Set(["timestamp", "tf_req_id", "tf_http_trans_id"]);
const OWN_VALUE = /^[\da-fTZ:.+-]{20,36}$/;
/** No notation escapes these characters. */
const NEVER_ESCAPED = /^[\w.@:/-]*$/;
const CHUNKED_BODY = /\n\r?\n(?=[0-9a-f]{1,8}\r?\n)/;
/** A digest is in the record of its body, in the answer to it, or just before it. */
const DIGEST_REACH = 3;
const MOST_REPORTED = 500_000;

/** Turns records into sightings. One lives in each worker, and reports each global value once. */
export class RecordScanner {
  private readonly inspector: Inspector;
  private readonly topics: Topics;
  private readonly fieldMemos = new Map<Topic, Memo<readonly Find[]>>();
  private readonly reported = new Map<string, string>();
  private readonly digests = new Digests();
  private sightings: Sighting[] = [];
  private input = 0;

  constructor(options: LearnOptions, sensitive: readonly SensitiveName[]) {
    this.inspector = new Inspector(options);
    this.topics = new Topics(sensitive);
  }

  scan(segment: Segment): SegmentSightings {
    this.sightings = [];
    this.input = segment.input;
    this.topics.reset();
    this.digests.reset();
    const providers = new Set<string>();
    for (const record of segment.records()) {
      if (record.provider) providers.add(record.provider);
      this.scanRecord(record);
    }
    return { sightings: this.sightings, providers: [...providers].map(detach) };
  }

  private scanRecord(record: LogRecord): void {
    const topic = this.topics.of(record);
    const message = withoutChunks(record.message);
    const cut = record.rejoined || record.kind === "console" || message !== record.message;
    this.report(record, message, this.inspector.text(message.text, topic), cut, true);
    if (record.unit) this.reportUnit(record, topic);
    for (const field of record.fields) {
      const { key, value } = field;
      if (OWN_FIELDS.has(key) && OWN_VALUE.test(value.text)) continue;
      const body = key.endsWith("body");
      const text = body ? unchunk(value) : value;
      this.report(
        record,
        text,
        this.fieldFinds(record, field, text.text, topic),
        record.rejoined || text !== value,
        body,
      );
    }
  }

  private reportUnit({ unit, first }: LogRecord, topic: Topic): void {
    for (const find of this.inspector.text(unit, topic)) {
      if (find.global && this.isNew(find)) this.sightings.push(this.sighting(find, first));
    }
  }

  private fieldFinds({ fields }: LogRecord, { key }: Field, text: string, topic: Topic): readonly Find[] {
    if (text === "") return [];
    // Only a `value` depends on the fields beside it.
    if (keyRole(key).is === "value") return this.inspector.pair(asPair(key, text, fields), topic);
    let memo = this.fieldMemos.get(topic);
    if (!memo) {
      memo = new Memo(4_000_000);
      this.fieldMemos.set(topic, memo);
    }
    return memo.get(key, text) ?? memo.fill(key, text, (copy) => this.inspector.pair(asPair(key, copy, []), topic));
  }

  private report(record: LogRecord, passage: Passage, finds: readonly Find[], cut: boolean, body: boolean): void {
    for (const find of finds) {
      if (find.detector === "digest") {
        this.digests.seen(record, () => this.place(passage, find, cut));
        continue;
      }
      if (body && isCredential(find.kind) && !/^(?:authorization|cookie|random)$/.test(find.detector))
        this.digests.credentialIn(record);
      this.place(passage, find, cut);
    }
  }

  private place(passage: Passage, find: Find, cut: boolean): void {
    const { value, from, to } = find;
    if (!find.buried && (cut || !find.global || to - from !== value.length || !NEVER_ESCAPED.test(value))) {
      const spans = passage.locate(from, to);
      const asItIs =
        spans.length === 1 && spans[0].to - spans[0].from === value.length && passage.text.startsWith(value, from);
      if (spans.length > 0 && !(asItIs && find.global)) {
        this.sightings.push({ ...this.sighting(find, spans[0].line), spans });
        return;
      }
    }
    if (find.global && this.isNew(find)) this.sightings.push(this.sighting(find, passage.lineAt(from)));
  }

  private isNew({ value, reason, kind }: Find): boolean {
    const known = this.reported.get(value);
    const mark = `${reason} ${kind};`;
    if (known?.includes(mark)) return false;
    if (this.reported.size >= MOST_REPORTED) this.reported.clear();
    this.reported.set(detach(value), (known ?? "") + mark);
    return true;
  }

  private sighting({ detector, kind, value, reason, global }: Find, line: number): Sighting {
    return { kind, value: detach(value), reason, detector, global, input: this.input, line };
  }
}

/** Holds digests back until a credential turns up near them. */
class Digests {
  private waiting: { record: LogRecord; report(): void }[] = [];
  private readonly credentials = new Map<string, LogRecord>();

  reset(): void {
    this.waiting = [];
    this.credentials.clear();
  }

  seen(record: LogRecord, report: () => void): void {
    const credential = this.credentials.get(record.logger);
    if (credential && areNear(credential, record)) report();
    else this.waiting = [...this.waiting.filter((it) => areNear(it.record, record)).slice(-20), { record, report }];
  }

  credentialIn(record: LogRecord): void {
    this.credentials.set(record.logger, record);
    if (this.waiting.length === 0) return;
    for (const it of this.waiting) if (it.record.logger === record.logger && areNear(it.record, record)) it.report();
    this.waiting = [];
  }
}

function areNear(earlier: LogRecord, later: LogRecord): boolean {
  const request = earlier.fields.find(({ key }) => key === "tf_req_id")?.value.text;
  if (request !== undefined) return later.fields.some(({ value }) => value.text === request);
  return later.first - earlier.last <= DIGEST_REACH;
}

function asPair(key: string, text: string, siblings: readonly Field[]): Pair {
  const scope = { ...rootScope(), closer: "}" };
  const pairOf = (name: string, value: string): Pair => ({
    key: name,
    text: value,
    from: 0,
    to: value.length,
    style: "quoted",
    // The logger spells a binary body with escapes of its own.
    escapes: /\\x[01]/.test(value) ? 1 : 0,
    scope,
    within: undefined,
  });
  scope.pairs = siblings.map((field) => pairOf(field.key, field.value.text));
  return pairOf(key, text);
}

/** A chunk's boundary may cut a secret in two. */
function withoutChunks(message: Passage): Passage {
  const { text } = message;
  const gap = text.length > 60 && text.includes("chunked") ? CHUNKED_BODY.exec(text) : null;
  if (!gap) return message;
  const start = gap.index + gap[0].length;
  return join([slice(message, 0, start), unchunk(slice(message, start))], "");
}
