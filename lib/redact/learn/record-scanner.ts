import { unchunk } from "../../decode/chunks";
import { type Pair, rootScope } from "../../decode/pair";
import { join, type Passage, slice } from "../../log/passage";
import type { Field, LogRecord } from "../../log/record";
import { detach } from "../../source/source";
import { isCredential } from "../kinds";
import type { Segment } from "../segment";
import type { Sighting } from "../sighting";
import { Digests } from "./digests";
import { type Find, NOTHING } from "./find";
import { Inspector } from "./inspector";
import { keyRole } from "./key-roles";
import { Memo } from "./memo";
import type { LearnOptions } from "./options";
import type { SensitiveName } from "./sensitive-names";
import { type Clue, fieldClue, messageClue, type Topic, Topics } from "./topics";

export interface SegmentSightings {
  sightings: Sighting[];
  providers: string[];
}

/** All that is known of a message or a field, so that meeting it again costs one look-up. */
interface Acquaintance {
  text: string;
  clue: Clue | undefined;
  body: boolean;
  chunked: boolean;
  /** It is a `value`, whose name is another field's. */
  paired: boolean;
  /** The topic under which `finds` were made. */
  topic: Topic | undefined;
  finds: readonly Find[];
  /** Those that need a place each time, once the others have been reported. */
  recurring: readonly Find[];
  holdsCredential: boolean;
}

const OWN_VALUE = /^[\da-fTZ:.+-]{20,36}$/;
/** No notation escapes these characters. */
const NEVER_ESCAPED = /^[\w.@:/-]*$/;
const CHUNKED_BODY = /\n\r?\n(?=[0-9a-f]{1,8}\r?\n)/;
const MOST_REPORTED = 500_000;
const MEMO_CHARACTERS = 16_000_000;
const MESSAGE = 1;

/** Turns records into sightings. One lives in each worker, and reports each global value once. */
export class RecordScanner {
  private readonly inspector: Inspector;
  private readonly topics: Topics;
  private readonly known = new Memo<Acquaintance>(MEMO_CHARACTERS);
  private readonly reported = new Map<string, string[]>();
  private digests = new Digests();
  private sightings: Sighting[] = [];
  private input = 0;

  constructor(options: LearnOptions, sensitive: readonly SensitiveName[]) {
    this.inspector = new Inspector(options);
    this.topics = new Topics(sensitive);
  }

  /** Nothing that one segment said colours the next, which another worker might have got. */
  scan(segment: Segment): SegmentSightings {
    this.sightings = [];
    this.input = segment.input;
    this.topics.reset();
    this.digests = new Digests();
    const providers = new Set<string>();
    let provider: string | undefined;
    let unit = "";
    for (const record of segment.records()) {
      if (record.provider && record.provider !== provider) {
        provider = record.provider;
        providers.add(provider);
      }
      if (record.unit !== unit) {
        unit = record.unit;
        this.reportUnit(record);
      }
      this.scanRecord(record);
    }
    return { sightings: this.sightings, providers: [...providers].map(detach) };
  }

  private scanRecord(record: LogRecord): void {
    const { message, fields } = record;
    const said = this.meet(message.text, "", MESSAGE);
    const values = fields.map((field) =>
      isTerraformsOwn(field) ? undefined : this.meet(field.value.text, field.key, 0),
    );
    let { clue } = said;
    for (const value of values) if (value?.clue) clue = clue ? { ...clue, ...value.clue } : value.clue;
    const topic = this.topics.of(record, clue);

    const cut = record.rejoined || record.kind === "console";
    if (said.topic !== topic || said.recurring.length > 0 || said.holdsCredential || cut) {
      const passage = said.chunked ? withoutChunks(message) : message;
      const fresh =
        said.topic === topic ? undefined : this.inspector.message(said.chunked ? passage.text : said.text, topic);
      this.report(record, passage, said, topic, fresh);
    }
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (
        value &&
        (value.topic !== topic || value.recurring.length > 0 || value.holdsCredential || value.paired || cut)
      ) {
        this.scanField(record, fields[index], value, topic);
      }
    }
  }

  private scanField(record: LogRecord, { key, value }: Field, known: Acquaintance, topic: Topic): void {
    const passage = known.chunked ? unchunk(value) : value;
    let fresh: readonly Find[] | undefined;
    if (known.topic !== topic || known.paired) {
      fresh = this.inspector.field(
        asPair(key, known.chunked ? passage.text : known.text, known.paired ? record.fields : []),
        topic,
      );
    }
    this.report(record, passage, known, topic, fresh);
  }

  private meet(text: string, key: string, variant: number): Acquaintance {
    return (
      this.known.get(text, key, variant) ??
      this.known.fill(text, key, variant, (copy) => acquaint(copy, variant === MESSAGE ? undefined : key))
    );
  }

  private reportUnit({ unit, first }: LogRecord): void {
    for (const find of this.inspector.message(unit, this.topics.none)) {
      if (find.global && this.isNew(find)) this.sightings.push(this.sighting(find, first));
    }
  }

  private report(
    record: LogRecord,
    passage: Passage,
    known: Acquaintance,
    topic: Topic,
    fresh: readonly Find[] | undefined,
  ): void {
    if (fresh) {
      known.topic = topic;
      known.finds = fresh;
      known.recurring = fresh.length === 0 ? NOTHING : fresh.filter((find) => known.chunked || needsPlace(find));
      known.holdsCredential = known.body && fresh.some(isBodyCredential);
    }
    const cut = record.rejoined || record.kind === "console" || known.chunked;
    if (known.holdsCredential) this.digests.credentialIn(record);
    for (const find of fresh || cut ? known.finds : known.recurring) {
      if (find.detector === "digest") this.digests.seen(record, () => this.place(passage, find, cut));
      else this.place(passage, find, cut);
    }
  }

  private place(passage: Passage, find: Find, cut: boolean): void {
    const { value, from, to } = find;
    if (!find.buried && (cut || needsPlace(find))) {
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

  private isNew({ value, reason }: Find): boolean {
    const reasons = this.reported.get(value);
    if (reasons) return !reasons.includes(reason) && reasons.push(reason) > 0;
    if (this.reported.size >= MOST_REPORTED) this.reported.clear();
    this.reported.set(detach(value), [reason]);
    return true;
  }

  private sighting({ detector, kind, value, reason, global }: Find, line: number): Sighting {
    return { kind, value: detach(value), reason, detector, global, input: this.input, line };
  }
}

/** Terraform's own ids and stamps differ in every record, and would only flood the memo. */
function isTerraformsOwn({ key, value }: Field): boolean {
  return (key === "timestamp" || key === "tf_req_id" || key === "tf_http_trans_id") && OWN_VALUE.test(value.text);
}

/** A message has no key. */
function acquaint(text: string, key: string | undefined): Acquaintance {
  const body = key === undefined || key.endsWith("body");
  return {
    text,
    clue: key === undefined ? messageClue(text) : fieldClue(key, text),
    body,
    chunked:
      key === undefined
        ? text.includes("chunked") && CHUNKED_BODY.test(text)
        : body && /^[0-9a-f]{1,8}[\r\n{[<]/.test(text),
    paired: key !== undefined && keyRole(key).is === "value",
    topic: undefined,
    finds: NOTHING,
    recurring: NOTHING,
    holdsCredential: false,
  };
}

function needsPlace({ global, buried, detector, value, from, to }: Find): boolean {
  return !buried && (!global || detector === "digest" || to - from !== value.length || !NEVER_ESCAPED.test(value));
}

function isBodyCredential({ kind, detector }: Find): boolean {
  return isCredential(kind) && !/^(?:authorization|cookie|random|digest)$/.test(detector);
}

function asPair(key: string, text: string, siblings: readonly Field[]): Pair {
  const scope = rootScope();
  const pairOf = (name: string, value: string): Pair => {
    // The logger spells a binary body with escapes of its own.
    const escapes = value.includes("\\x0") ? 1 : 0;
    return { key: name, text: value, from: 0, to: value.length, style: "quoted", escapes, scope, within: undefined };
  };
  scope.closer = "}";
  for (const field of siblings) scope.pairs.push(pairOf(field.key, field.value.text));
  return pairOf(key, text);
}

/** A chunk's boundary may cut a secret in two. */
function withoutChunks(message: Passage): Passage {
  const starts = [...message.text.matchAll(new RegExp(CHUNKED_BODY, "g"))].map(
    ({ 0: gap, index }) => index + gap.length,
  );
  const bodies = starts.map((start, index) => unchunk(slice(message, start, starts[index + 1])));
  return join([slice(message, 0, starts[0]), ...bodies], "");
}
