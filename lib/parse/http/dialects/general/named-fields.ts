import { type Passage, splitLines } from "../../../../source/passage";
import { unescapeJsonText } from "../../../values/escapes";
import { decodeJson } from "../../../values/json";
import type { Dialect, Piece } from "../../dialect";
import { readEntries } from "../../loose/entries";
import { readLooseLines } from "../../loose/lines";
import { type Entry, namesPartOfCall, roleOf } from "../../loose/roles";
import { endOfString } from "../../text";

// Home-made logging in fields: `Sending request: method=PUT path=/a body=…`, then `Received response: status=204`.
// A client with a logger of its own writes the same inside the message, as JSON, logfmt or a Go map.
const MESSAGE_KEY = /^@?(?:msg|message)$/;
const LEVEL_KEY = /^@?level$/;
const LOGGERS_KEY =
  /^@?(?:level|msg|time\w*|ts|caller|logger)$|duration|elapsed|latency|attempt|retr|debug|invocation/i;
const OF_AN_ENVELOPE = /^(?:id|code|data|content|response|resource)$/i;
const LOGFMT_LEVEL = /(?:^| )level=/;
const OBJECT = /\{(?=\s*")|map\[/;
const MAY_BE_RECORD = /method|verb|status|body|url|headers/i;
const HEAD_CHARS = 300;
const GO_MAP_ENTRY = /[[ ](\w+):(.*?)(?= \w+:|\]$)/g;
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

function goMapEntries(text: string): Entry[] {
  return Array.from(text.trimEnd().slice("map".length).matchAll(GO_MAP_ENTRY), ([, key, value]) => entry(key, value));
}

/** Without a level, an object may just as well be a body, so nearly all of its keys have to be a logger's. */
function isLoggersOwn(entries: Entry[]): boolean {
  const isOwn = ({ key }: Entry): boolean =>
    (roleOf(key) !== null && !OF_AN_ENVELOPE.test(key)) || LOGGERS_KEY.test(key);
  const has = (part: string): boolean => entries.some(({ key }) => roleOf(key)?.part === part);
  return (has("method") || has("status")) && entries.filter(isOwn).length >= 0.8 * entries.length;
}

function readInnerRecord(text: string): Piece[] | undefined {
  const head = text.slice(0, HEAD_CHARS);
  if (!text.startsWith("{") && LOGFMT_LEVEL.test(head)) return readOwnMessage(logfmtEntries(text), "");
  const start = OBJECT.exec(head);
  if (!start || !(start.index === 0 || MAY_BE_RECORD.test(text.slice(start.index, start.index + HEAD_CHARS))))
    return undefined;
  const [words, object] = [text.slice(0, start.index), text.slice(start.index)];
  if (/body|payload/i.test(words) || !/"?(?:method|verb|status|level)/i.test(object)) return undefined;
  const entries = start[0] === "map[" ? goMapEntries(object) : jsonEntries(object);
  const isRecord =
    words === "" && entries.some(({ key }) => LEVEL_KEY.test(key)) && entries.some(({ key }) => MESSAGE_KEY.test(key));
  return isRecord || isLoggersOwn(entries) ? readOwnMessage(entries, words) : undefined;
}

function readOwnMessage(entries: Entry[], words: string): Piece[] | undefined {
  const message = entries.find(({ key }) => MESSAGE_KEY.test(key))?.value.text ?? words;
  // retryablehttp's own record, passed through that logger.
  return message === "retrying request" ? [] : readEntries(entries, message);
}

/** Such a logger writes no date that would part its lines, so several may come as one record. */
function readInnerRecords(message: Passage): Piece[] | undefined {
  const { text } = message;
  if (!text.includes("\n") || !/^.*(?:level=|\}\n)/.test(text.slice(0, 20_000))) return readInnerRecord(text);
  const pieces = splitLines(message).flatMap((passage) =>
    (readInnerRecord(passage.text) ?? []).map((piece) => ({
      ...piece,
      extent: { passage, from: 0, to: passage.text.length },
    })),
  );
  return pieces.length > 0 ? pieces : undefined;
}

export const namedFields: Dialect = {
  id: "fields",
  family: "home-made",
  detail: "summary",
  read({ kind, fields, message }) {
    if (kind !== "log") return undefined;
    return fields.some(({ key }) => namesPartOfCall(key))
      ? readEntries(fields, message.text)
      : readInnerRecords(message);
  },
  follow: readLooseLines,
};
