import { lastAtMost } from "../../base/sorted";
import { unescapeForm, unescapeGo, unescapeJson, unescapeUrl, unescapeXml } from "../../parse/values/escapes";
import { type Passage, slice } from "../../source/passage";
import type { Range } from "../rewrite/spellings";
import type { Role } from "./context/keys";
import type { Findings } from "./findings";
import type { Seen } from "./seen";
import { takeShapes } from "./shapes/all";
import { COMMAND_SHAPES } from "./shapes/commands";
import { type Shape, takeShape } from "./shapes/shape";

// The shapes in text that no slot explains.

const ANY_COMMAND = ["", "i"].map((flags) => {
  const hints = COMMAND_SHAPES.map(({ hint }) => hint).filter((hint) => hint.flags === flags);
  return new RegExp(hints.map(({ source }) => source).join("|"), flags);
});
/** V8 keeps a backtrack entry for each character of a counted repeat, so a longer token is read in parts. */
const TOKEN = /[^\s"│]{1,1000000}/g;
/** A short run of letters, a lower-case name, a small number or a time has no shape. */
const SHAPELESS =
  /^\W{0,3}(?:[A-Za-z]{0,11}|(?:[a-z]{1,11}[_-]){1,8}[a-z]{1,11}|\d{1,5}|(?:\d{4}-\d\d-\d\dT)?\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?)\W{0,3}$/;
const ESCAPES: readonly [RegExp, (passage: Passage) => Passage][] = [
  [/%[0-9A-F]{2}[\w.=&-]{0,40}\+[a-z]/, unescapeForm],
  [/%[2-7C-F][0-9A-F]|%0[9AD]/i, unescapeUrl],
  [/\\u[0-9a-f]{4}|\\\//i, unescapeJson],
  [/^(?!.{0,200}[A-Z]:\\).*?\\(?:[nrt]|x[0-9a-f]{2})/, unescapeGo],
  [/&(?:#\w+|amp|lt|gt|quot|apos);/, unescapeXml],
];
/** In a sentence, the word before a value may name it. */
const AFTER_TRACE = /(?<=(?:\bversion|\bcommit|checksum|request[ -]id) )/iy;
const AFTER_ID = /(?<=\b(?:(?:uu)?id|account|project) )/iy;

/** A text whose slots are being read. */
export interface Reading {
  passage: Passage;
  role: Role;
  /** The stretches that were dealt with as values, in order. `sealed` are those of them that are JSON or headers. */
  covered: Range[];
  sealed: Range[];
}

/** Patterns that reach across slots. Gives the ranges that they took, in order. `commandless` remembers texts without any. */
export function takeCommands(
  findings: Findings,
  { passage, role, covered, sealed }: Reading,
  commandless: Seen,
): Range[] {
  const taken: Range[] = [];
  let starts: number[] | undefined;
  let start = 0;
  for (const { from: end, to: next } of [...sealed, { from: passage.text.length, to: 0 }]) {
    const [offset, text] = [start, passage.text.slice(start, end)];
    start = next;
    if (text.length < 8 || commandless.has(text, "unknown")) continue;

    if (!ANY_COMMAND.some((hint) => hint.test(text))) {
      commandless.add(text, "unknown");
      continue;
    }

    // What lies inside one value was found there, with its escapes undone.
    const skip = (from: number, to: number): boolean => {
      starts ??= [-1, ...covered.map((range) => range.from)];
      return offset + to <= (covered[lastAtMost(starts, offset + from) - 1]?.to ?? 0);
    };
    const search = { findings, at: slice(passage, offset, end), text, role, skip };
    for (const shape of COMMAND_SHAPES) {
      if (!shape.hint.test(text)) continue;
      for (const { from, to } of takeShape(shape, search)) taken.push({ from: offset + from, to: offset + to });
    }
  }
  return taken.sort((a, b) => a.from - b.from);
}

/**
 * Takes the shapes from each token of a line, and gives the rest. A token with escapes is a text of its own, which
 * `readDecoded` gets. `shapeless` remembers the tokens that have none.
 */
export function takeTokens(
  findings: Findings,
  line: Passage,
  role: Role,
  own: readonly Shape[],
  shapeless: Seen,
  readDecoded: (token: Passage) => void,
): string {
  const { text } = line;
  let rest = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.length < 4 || (role !== "id" && SHAPELESS.test(token))) continue;
    const here = roleAt(text, index) ?? role;
    if (shapeless.has(token, here)) continue;
    const at = slice(line, index, index + token.length);
    const decoded = (/[%\\&]/.test(token) && ESCAPES.find(([sign]) => sign.test(token))?.[1](at)) || at;
    if (decoded !== at) readDecoded(decoded);
    const left = decoded === at ? takeShapes(findings, at, here, own) : "";
    if (left === token) shapeless.add(token, here);
    rest += text.slice(rest.length, index) + left.padEnd(token.length, "\0");
  }
  return rest + text.slice(rest.length);
}

function roleAt(line: string, at: number): Role | undefined {
  if (line[at - 1] !== " ") return undefined;
  AFTER_TRACE.lastIndex = at;
  AFTER_ID.lastIndex = at;
  if (AFTER_TRACE.test(line)) return "trace";
  return AFTER_ID.test(line) ? "id" : undefined;
}
