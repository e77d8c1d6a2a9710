import type { Field } from "../../parse/log/record";
import { type Pair, rootScope } from "../../parse/values/pair";
import { detach } from "../../source/source";
import { hasSeveralChunks } from "../cuts";
import { isCredential } from "../kinds";
import { collectTaken } from "../mint/taken";
import { type Find, NOTHING } from "./find";
import type { Inspector } from "./inspector";
import { keyRole } from "./key-roles";
import { Memo } from "./memo";
import { generalise, restore } from "./stand-ins";
import { type Clue, fieldClue, messageClue, type Topic } from "./topics";

/** All that is known of a message or a field, so that meeting it again costs one look-up. */
export interface Acquaintance {
  text: string;
  /** A message has none. */
  key: string | undefined;
  clue: Clue | undefined;
  body: boolean;
  chunked: boolean;
  /** A value may lie across the boundary of two chunks. */
  severalChunks: boolean;
  /** It is a `value`, whose name is another field's, so it is read anew in each record. */
  paired: boolean;
  reading: Reading | undefined;
}

/** What was found in a text under one topic. */
export interface Reading {
  topic: Topic;
  finds: readonly Find[];
  /** Those that need a place each time, once the others have been reported. */
  recurring: readonly Find[];
  holdsCredential: boolean;
  /** The same text under another topic. */
  next: Reading | undefined;
}

export const CHUNKED_BODY = /\n\r?\n(?=[0-9a-f]{1,8}\r?\n)/;
/** No notation escapes these characters. */
const NEVER_ESCAPED = /^[\w.@:/-]*$/;
const MEMO_CHARACTERS = 8_000_000;

/** Has each message and field inspected once, however often it comes. */
export class Readings {
  /** Placeholders in the texts that were met. Whoever takes them clears the set. */
  readonly taken = new Set<string>();
  private readonly known = new Memo<Acquaintance>(MEMO_CHARACTERS);
  private readonly general = new Memo<readonly Find[]>(MEMO_CHARACTERS);

  constructor(private readonly inspector: Inspector) {}

  meet(text: string, key: string | undefined): Acquaintance {
    const variant = key === undefined ? 1 : 0;
    return this.known.get(text, key, variant) ?? this.known.fill(text, key ?? "", variant, (it) => acquaint(it, key));
  }

  /** `text` is the known one without its chunk sizes, and `siblings` are the record's fields. */
  read(known: Acquaintance, text: string, topic: Topic, siblings: readonly Field[]): Reading {
    const { key, body, paired } = known;
    const finds = paired ? this.inspect(text, key, topic, siblings) : this.inspectInGeneral(text, key, topic);
    const reading: Reading = {
      topic,
      finds,
      recurring: finds.some(needsPlace) ? finds.filter(needsPlace) : NOTHING,
      holdsCredential: body && finds.some(isBodyCredential),
      next: known.reading,
    };
    if (!paired) known.reading = reading;
    return reading;
  }

  private inspectInGeneral(text: string, key: string | undefined, topic: Topic): readonly Find[] {
    const general = generalise(text);
    if (general.originals.size === 0) return this.inspect(text, key, topic, []);
    const variant = topic.number * 2 + (key === undefined ? 1 : 0);
    const finds =
      this.general.get(general.text, key, variant) ??
      this.general.fill(general.text, key ?? "", variant, (copy) => this.inspect(copy, key, topic, []));
    return finds.length === 0 ? finds : restore(finds, text, general);
  }

  private inspect(text: string, key: string | undefined, topic: Topic, siblings: readonly Field[]): readonly Find[] {
    collectTaken(text, this.taken);
    if (key === undefined) return this.inspector.message(text, topic);
    collectTaken(key, this.taken);
    return this.inspector.field(asPair(key, text, siblings), topic);
  }
}

export function readingUnder({ reading: latest }: Acquaintance, topic: Topic): Reading | undefined {
  let reading = latest;
  while (reading !== undefined && reading.topic !== topic) reading = reading.next;
  return reading;
}

function acquaint(text: string, key: string | undefined): Acquaintance {
  const body = key === undefined || key.endsWith("body");
  return {
    text,
    key: key && detach(key),
    clue: key === undefined ? messageClue(text) : fieldClue(key, text),
    body,
    chunked:
      key === undefined
        ? text.includes("chunked") && CHUNKED_BODY.test(text)
        : body && /^[0-9a-f]{1,8}[\r\n{[<]/.test(text),
    severalChunks: hasSeveralChunks(text),
    paired: key !== undefined && keyRole(key).is === "value",
    reading: undefined,
  };
}

/** Whether a search for its value would not do. */
export function needsPlace({ global, buried, detector, value, from, to }: Find): boolean {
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
