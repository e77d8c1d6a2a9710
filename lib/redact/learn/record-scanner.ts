import type { Field, LogRecord } from "../../parse/log/record";
import { unchunk } from "../../parse/values/chunks";
import { join, type Passage, slice } from "../../source/passage";
import { detach, type LineRange } from "../../source/source";
import { addRange, segmentKey } from "../cuts";
import { collectTaken } from "../mint/taken";
import type { Segment } from "../segment";
import type { Sighting } from "../sighting";
import { Digests } from "./digests";
import type { Find } from "./find";
import { Inspector } from "./inspector";
import type { LearnOptions } from "./options";
import { type Acquaintance, CHUNKED_BODY, needsPlace, Readings, readingUnder } from "./readings";
import type { SensitiveName } from "./sensitive-names";
import { type Topic, Topics } from "./topics";

export interface SegmentSurvey {
  key: string;
  sightings: Sighting[];
  providers: string[];
  /** The records with cuts that start in it. */
  cuts: LineRange[];
  /** Placeholders that it holds already, in lower case. */
  taken: string[];
}

const MOST_REPORTED = 500_000;

/** Turns records into sightings. One lives in each worker, and reports each global value once. */
export class RecordScanner {
  private readonly inspector: Inspector;
  private readonly readings: Readings;
  private readonly topics: Topics;
  private readonly reported = new Map<string, string[]>();
  private readonly values: (Acquaintance | undefined)[] = [];
  private digests = new Digests();
  private sightings: Sighting[] = [];
  private input = 0;

  constructor(options: LearnOptions, sensitive: readonly SensitiveName[]) {
    this.inspector = new Inspector(options);
    this.readings = new Readings(this.inspector);
    this.topics = new Topics(sensitive);
  }

  /** Nothing that one segment said colours the next, which another worker might have got. */
  scan(segment: Segment): SegmentSurvey {
    const { input, lines } = segment;
    this.sightings = [];
    this.input = input;
    this.topics.reset();
    this.digests = new Digests();
    const { taken } = this.readings;
    taken.clear();
    const providers = new Set<string>();
    const cuts: LineRange[] = [];
    let provider: string | undefined;
    let unit = "";
    for (const record of segment.records()) {
      const writer = record.provider;
      if (writer !== undefined && writer !== provider) {
        provider = writer;
        providers.add(writer);
      }
      if (record.unit !== unit) {
        unit = record.unit;
        this.reportUnit(record);
      }
      if (this.scanRecord(record) && record.first >= lines[0]) addRange(cuts, record);
    }
    for (const name of providers) collectTaken(name, taken);
    const { sightings } = this;
    return { key: segmentKey(input, lines), sightings, providers: [...providers].map(detach), cuts, taken: [...taken] };
  }

  /** Tells whether it has a cut, as `hasCut` would. */
  private scanRecord(record: LogRecord): boolean {
    const { message, fields } = record;
    const { readings, values } = this;
    const said = readings.meet(message.text, undefined);
    let { clue, severalChunks } = said;
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const value = isTerraformsOwn(field) ? undefined : readings.meet(field.value.text, field.key);
      values[index] = value;
      if (value?.clue) clue = clue ? Object.assign({}, clue, value.clue) : value.clue;
      if (value?.severalChunks) severalChunks = true;
    }
    const topic = this.topics.of(record, clue);

    this.scanText(record, message, said, topic);
    for (let index = 0; index < fields.length; index++) {
      const value = values[index];
      if (value) this.scanText(record, fields[index].value, value, topic);
    }
    return record.rejoined || (severalChunks && record.last > record.first);
  }

  /** Most texts are known and hold nothing that needs a place, and this is all that is done for them. */
  private scanText(record: LogRecord, passage: Passage, known: Acquaintance, topic: Topic): void {
    const reading = readingUnder(known, topic);
    if (reading === undefined || reading.finds.length > 0) this.report(record, passage, known, topic);
  }

  private report(record: LogRecord, whole: Passage, known: Acquaintance, topic: Topic): void {
    const passage = known.chunked ? (known.key === undefined ? withoutChunks(whole) : unchunk(whole)) : whole;
    const earlier = readingUnder(known, topic);
    const reading =
      earlier ?? this.readings.read(known, known.chunked ? passage.text : known.text, topic, record.fields);
    const cut = record.rejoined || record.kind === "console" || known.chunked;
    if (reading.holdsCredential) this.digests.credentialIn(record);
    for (const find of earlier && !cut ? reading.recurring : reading.finds) {
      if (find.detector === "digest") this.digests.seen(record, () => this.place(passage, find, cut));
      else this.place(passage, find, cut);
    }
  }

  private reportUnit({ unit, first }: LogRecord): void {
    const known = this.readings.meet(unit, undefined);
    const { none } = this.topics;
    for (const find of (readingUnder(known, none) ?? this.readings.read(known, known.text, none, [])).finds) {
      if (find.global && this.isNew(find)) this.sightings.push(this.sighting(find, first));
    }
  }

  private place(passage: Passage, find: Find, cut: boolean): void {
    const { value, from, to } = find;
    if (!find.buried && (cut || needsPlace(find))) {
      const spans = passage.locate(from, to);
      const asItIs =
        spans.length === 1 && spans[0].to - spans[0].from === value.length && passage.text.startsWith(value, from);
      if (spans.length > 0 && !(asItIs && find.global)) {
        const sighting = this.sighting(find, spans[0].line);
        sighting.spans = spans;
        this.sightings.push(sighting);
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

const OWN_VALUE = /^[\da-fTZ:.+-]{20,36}$/;

/** Terraform's own ids and stamps differ in every record, and would only flood the memo. */
function isTerraformsOwn({ key, value }: Field): boolean {
  return (key === "timestamp" || key === "tf_req_id" || key === "tf_http_trans_id") && OWN_VALUE.test(value.text);
}

/** A chunk's boundary may cut a secret in two. */
function withoutChunks(message: Passage): Passage {
  const starts = [...message.text.matchAll(new RegExp(CHUNKED_BODY, "g"))].map(
    ({ 0: gap, index }) => index + gap.length,
  );
  const bodies = starts.map((start, index) => unchunk(slice(message, start, starts[index + 1])));
  return join([slice(message, 0, starts[0]), ...bodies], "");
}
