import { unescapeJsonText } from "../../decode/escapes";
import { decodeJson } from "../../decode/json";
import type { Dialect, Piece } from "../dialect";
import { readEntries } from "../loose/entries";
import { readLooseLines } from "../loose/lines";
import { type Entry, roleOf } from "../loose/roles";
import { endOfString } from "../text";

// Home-made logging in fields: `Sending request: method=PUT path=/a body=…`, then `Received response: status=204`.
// A client with a logger of its own writes the same inside the message, as JSON or as logfmt.
const MESSAGE_KEY = /^@?(?:msg|message)$/;
const HAS_LEVEL = /(?:^| )level=|"@?level":/;
const LOGFMT_PAIR = /(?<!\S)([\w.-]+)=("|\S*)/g;

function entry(key: string, text: string): Entry {
  return { key, value: { text } };
}

function jsonEntries(text: string): Entry[] {
  const members = decodeJson(text)?.children ?? [];
  return members.map((it) => entry(it.key, it.children.length > 0 ? text.slice(it.from, it.to) : it.text));
}

function logfmtEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  LOGFMT_PAIR.lastIndex = 0;
  for (let match = LOGFMT_PAIR.exec(text); match; match = LOGFMT_PAIR.exec(text)) {
    const [, key, value] = match;
    const from = LOGFMT_PAIR.lastIndex;
    if (value === '"') LOGFMT_PAIR.lastIndex = endOfString(text, from);
    entries.push(entry(key, value === '"' ? unescapeJsonText(text.slice(from, LOGFMT_PAIR.lastIndex)) : value));
  }
  return entries;
}

function readInnerRecord(text: string): Piece[] | undefined {
  if (!HAS_LEVEL.test(text.slice(0, 300))) return undefined;
  const entries = text.startsWith("{") ? jsonEntries(text) : logfmtEntries(text);
  const message = entries.find(({ key }) => MESSAGE_KEY.test(key))?.value.text ?? "";
  // retryablehttp's own records, passed through that logger.
  return /^(?:performing|retrying) request$/.test(message) ? [] : readEntries(entries, message);
}

export const namedFields: Dialect = {
  id: "fields",
  family: "home-made",
  detail: "summary",
  read({ kind, fields, message: { text } }) {
    if (kind !== "log") return undefined;
    return fields.some(({ key }) => roleOf(key)) ? readEntries(fields, text) : readInnerRecord(text);
  },
  follow: readLooseLines,
};
