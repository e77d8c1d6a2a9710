import type { Passage } from "../../source/passage";
import type { Entry } from "./entry";
import { levelNamed } from "./head";
import { readJsonObject } from "./json-object";
import { type Line, withoutCarriageReturns } from "./line";
import type { Field } from "./record";

type JsonRecord = Pick<Entry, "kind" | "head" | "text" | "fields" | "structured">;

const OBJECT_START = /^\s{0,8}\{\s*"/;
const HEAD_KEYS = new Set(["@level", "@message", "@timestamp"]);

/** A line of `TF_LOG=JSON` or of the `-json` interface. */
export function readJsonEntry({ passage, first, last, unit, rejoined }: Line): Entry | undefined {
  const record = readJsonRecord(passage);
  if (!record) return undefined;
  const { kind, head, text, fields, structured } = record;
  return { kind, first, last, unit, head, text, fields, structured, overlong: false, rejoined };
}

export function readJsonRecord(passage: Passage): JsonRecord | undefined {
  if (!OBJECT_START.test(passage.text) || !passage.text.includes('"@message"')) return undefined;
  const members = readJsonObject(passage) ?? [];
  const member = (name: string): Passage | undefined => members.find(({ key }) => key === name)?.value;
  const message = member("@message");
  if (!message) return undefined;

  const logger = member("@module")?.text ?? "";
  const level = levelNamed(member("@level")?.text);
  const fields = members.filter(({ key }) => !HEAD_KEYS.has(key)).map(withPlainLineEnds);
  return {
    kind: logger.endsWith(".ui") ? "event" : "log",
    head: { stamp: member("@timestamp")?.text ?? "", level, logger, length: 0 },
    text: withoutCarriageReturns(message),
    fields,
    // A line that a provider wrote raw has no field but the name of its logger.
    structured: fields.some(({ key }) => key !== "@module"),
  };
}

function withPlainLineEnds(field: Field): Field {
  return field.value.text.includes("\r") ? { key: field.key, value: withoutCarriageReturns(field.value) } : field;
}
