import { type Passage, slice } from "../../source/passage";
import { blockValue, quotedValue } from "./field-value";
import type { Field } from "./record";

// A record is `message: k=v k=v`, and nothing marks where the message ends. So each colon that a key follows is
// tried in turn, and the first from which fields run to the very end is taken.

export interface MessageAndFields {
  message: Passage;
  fields: Field[];
}

interface KeyShape {
  /** Finds a colon that may end the message. */
  opening: RegExp;
  /** Matches the gap, the key and its "=". */
  key: RegExp;
}

function keyShape(key: string): KeyShape {
  return {
    opening: new RegExp(`:(?= ${key}=|\n  ${key}=\n)`, "g"),
    key: new RegExp(`[ \n]{1,8}${key}=`, "y"),
  };
}

const WORD = String.raw`[\w@][\w@./:\[\]-]{0,200}`;
const PLAIN_KEYS = keyShape(WORD);
/** Some providers put spaces in a key. That is only tried when nothing else fits. */
const SPACED_KEYS = keyShape(`${WORD}(?: [\\w@./()-]{1,40}){0,4}`);

/** Keeps the search linear in a body that is full of look-alikes. */
const MOST_ATTEMPTS = 40;
const TIMESTAMP_SUFFIX = / timestamp="?\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)"? *$/g;
const BLOCK_LINE = "\n  |";
const ORPHANED_BLOCK = /^ {2}[\w.]+=\n {2}\|/;
const UNESCAPED_QUOTE = /"(?<!\\")/g;
const SPACE = 32;
const QUOTE = 34;
const BACKSLASH = 92;

/** Where the ` timestamp=…` that ends a provider's structured record starts, or -1. */
export function timestampSuffixAt(text: string): number {
  const last = text.charCodeAt(text.length - 1);
  const mayEndStamp = last === QUOTE || last === 90 || last === SPACE || (last >= 48 && last <= 57);
  if (!mayEndStamp) return -1;
  TIMESTAMP_SUFFIX.lastIndex = Math.max(0, text.length - 52);
  return TIMESTAMP_SUFFIX.exec(text)?.index ?? -1;
}

/** Whether a provider's line is structured, even if an excerpt has lost its closing timestamp. */
export function hasFields(line: string): boolean {
  return line.includes("=") && (timestampSuffixAt(line) >= 0 || / tf_[a-z_]+=| @module=/.test(line));
}

export function splitFields(passage: Passage): MessageAndFields {
  const { text } = passage;
  if (!text.includes("=")) return { message: passage, fields: [] };
  const orphaned = ORPHANED_BLOCK.test(text) ? readFields(passage, 0, PLAIN_KEYS.key) : undefined;
  if (orphaned) return { message: slice(passage, 0, 0), fields: orphaned };
  const suffix = timestampSuffixAt(text);
  const onlyTimestamp = suffix > 0 && text[suffix - 1] === ":";
  return (
    search(passage, PLAIN_KEYS, onlyTimestamp ? suffix - 1 : 0) ??
    (suffix < 0 ? undefined : search(passage, SPACED_KEYS, 0)) ??
    (suffix < 0 ? undefined : search(passage, PLAIN_KEYS, text.lastIndexOf("\n") + 1)) ?? {
      message: passage,
      fields: [],
    }
  );
}

function search(passage: Passage, { opening, key }: KeyShape, from: number): MessageAndFields | undefined {
  opening.lastIndex = from;
  for (let attempt = 0; attempt < MOST_ATTEMPTS && opening.test(passage.text); attempt++) {
    const colon = opening.lastIndex - 1;
    const fields = readFields(passage, colon + 1, key);
    if (fields) return { message: slice(passage, 0, colon), fields };
  }
  return undefined;
}

function readFields(passage: Passage, from: number, key: RegExp): Field[] | undefined {
  const { text } = passage;
  const fields: Field[] = [];
  for (let at = from; !isBlankFrom(text, at); ) {
    key.lastIndex = at;
    if (!key.test(text)) return undefined;
    const start = key.lastIndex;
    while (text.charCodeAt(at) <= SPACE) at++;
    const name = text.slice(at, start - 1);
    if (text[start] === "\n" && text.startsWith(BLOCK_LINE, start)) {
      at = blockEnd(text, start);
      fields.push({ key: name, value: blockValue(slice(passage, start + 1, at)) });
      continue;
    }
    const isQuoted = text.charCodeAt(start) === QUOTE;
    const bare = isQuoted ? nextBareQuote(text, start + 1) : -1;
    // Far the most values end at their first quote that is not escaped.
    const closing = isQuoted && (bare < 0 || !endsValue(text, bare + 1, key)) ? closingQuote(text, start, key) : bare;
    at = closing >= 0 ? closing + 1 : bareEnd(text, start, key);
    if (at < 0) return undefined;
    const value =
      closing >= 0
        ? quotedValue(slice(passage, start + 1, closing), bare >= 0 && bare < closing)
        : slice(passage, start, at);
    fields.push({ key: name, value });
  }
  return fields;
}

function nextBareQuote(text: string, from: number): number {
  UNESCAPED_QUOTE.lastIndex = from;
  return UNESCAPED_QUOTE.test(text) ? UNESCAPED_QUOTE.lastIndex - 1 : -1;
}

function isBlankFrom(text: string, at: number): boolean {
  return text.length - at <= 8 && text.slice(at).trim() === "";
}

function endsValue(text: string, at: number, key: RegExp): boolean {
  if (at < text.length && text[at] !== " " && text[at] !== "\n") return false;
  key.lastIndex = at;
  return isBlankFrom(text, at) || key.test(text);
}

function blockEnd(text: string, start: number): number {
  let end = start;
  while (end >= 0 && text.startsWith(BLOCK_LINE, end)) end = text.indexOf("\n", end + 1);
  return end < 0 ? text.length : end;
}

/**
 * Up to Terraform 1.5 a quote inside a value is not escaped, so the end is a quote that a key follows and that
 * closes no inner quote. Failing that (the value was cut, or ends in a backslash), it is the first that a key follows.
 */
function closingQuote(text: string, opening: number, key: RegExp): number {
  let first = -1;
  let inner = false;
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    const escaped = text.charCodeAt(at - 1) === BACKSLASH;
    if (endsValue(text, at + 1, key)) {
      if (!escaped && !inner) return at;
      if (first < 0) first = at;
    }
    if (!escaped) inner = !inner;
  }
  return first;
}

const BARE_VALUE = /[^ \n]*/y;

/** The end of a list or of an unquoted value, or -1 if it is the message's own end that stands here. */
function bareEnd(text: string, start: number, key: RegExp): number {
  if (text[start] === "[") {
    for (let at = text.indexOf("]", start); at >= 0; at = text.indexOf("]", at + 1)) {
      if (endsValue(text, at + 1, key)) return at + 1;
    }
  }
  BARE_VALUE.lastIndex = start;
  BARE_VALUE.test(text);
  const end = BARE_VALUE.lastIndex;
  return end > start && (text[end - 1] === ":" || text[end - 1] === '"') && end < text.length ? -1 : end;
}
