import type { Field, LogRecord } from "../../parse/log/record";
import { unchunk } from "../../parse/values/chunks";
import { unescapeGo } from "../../parse/values/escapes";
import type { Slot } from "../../parse/values/slot";
import { join, type Passage, slice } from "../../source/passage";
import type { Walk } from "./walk";

const CHUNKED_BODY = /\n\r?\n(?=[0-9a-f]{1,8}\r?\n)/g;
const TERRAFORMS_OWN = /^[\da-fTZ:.+-]{20,36}$/;
const NO_SLOTS: readonly Slot[] = [];

export function walkRecord(walk: Walk, { message, fields }: LogRecord): void {
  walk.readText(message.text.includes("chunked") ? withoutChunks(message) : message, "message");
  const read = fields.filter((field) => !isTerraformsOwn(field));
  if (read.length === 0) return;
  const passages = read.map(plainValue);
  const children = read.map(({ key }, index): Slot => {
    const { text } = passages[index];
    return { kind: "string", key, text, from: 0, to: text.length, children: NO_SLOTS, notation: "field" };
  });
  walk.readFields({ kind: "object", key: "", text: "", from: 0, to: 0, children, notation: "struct" }, passages);
}

/** Its ids and stamps differ in every record, and tell nothing. */
function isTerraformsOwn({ key, value }: Field): boolean {
  return (key === "timestamp" || key === "tf_req_id" || key === "tf_http_trans_id") && TERRAFORMS_OWN.test(value.text);
}

function plainValue({ key, value }: Field): Passage {
  if (!key.endsWith("body")) return value;
  // The logger spells a binary body with escapes of its own.
  return value.text.includes("\\x0") ? unescapeGo(value) : unchunk(value);
}

/** A chunk's boundary may cut a secret in two. */
function withoutChunks(message: Passage): Passage {
  const starts = [...message.text.matchAll(CHUNKED_BODY)].map(({ 0: gap, index }) => index + gap.length);
  if (starts.length === 0) return message;
  const bodies = starts.map((start, index) => unchunk(slice(message, start, starts[index + 1])));
  return join([slice(message, 0, starts[0]), ...bodies], "");
}
