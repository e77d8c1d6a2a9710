import { linePassage } from "../../source/passage";
import { unescapeGo } from "../values/escapes";
import { IDENTIFIER_CHARS } from "./address";
import { type DiffNode, diffNode, holding, type PlanValue, SENSITIVE, UNKNOWN } from "./plan";

/** One line of a diff by Terraform 0.12 or later, read without regard to its indentation. */
export type DiffLine =
  | { kind: "remark"; text: string }
  | {
      kind: "close";
      bracket: string;
      /** What follows its arrow. */
      becomes: Term | undefined;
      forcesReplacement: boolean;
    }
  | {
      kind: "entry";
      node: DiffNode;
      /** What ends it, if it goes on over more lines: a bracket, or a heredoc's word. */
      closer: string | undefined;
      /** Where its name starts. */
      column: number;
      /** It breaks off in a way that only wrapping explains. */
      unfinished: boolean;
    };

/** A value as one line shows it: a scalar, an empty collection, or the start of something longer. */
export interface Term {
  shape: DiffNode["shape"];
  value?: PlanValue;
  closer?: string;
  end: number;
  unfinished?: true;
}

// Atlantis writes "!" for "~", and rendered Markdown turns "+" and "-" into bullets.
const SIGN = /^\s*(?:([-+~!•*])\s+)?/;
/** Four lines in five are one plain value under a plain name. */
const SIMPLE = /^( *(?:([-+]) )?)(\w+) += (?:"([^"\\]*)"|(true|false)|(\d+)|\(known after apply\))$/;
const REMARK = /^(?:#+ *(.*)|(\(\d+ unchanged \w+ hidden\)))/;
const CLOSE = /[\]})]{1,2},?/y;
const NAME = new RegExp(String.raw`(?:"((?:[^"\\]|\\.)*)"|([${IDENTIFIER_CHARS}.:/@$]+)) *=(?![=>]) *`, "uy");
const BLOCK = /([\w-]+(?: "[^"]*")?) +(?:(\{\})|(\{)|(\(known after apply\))) *(?:(?:-> *\w+ *)?#.*|-> *null)?$/y;
const STRING = /"((?:[^"\\]|\\.)*)("|\\?$)/y;
const LITERAL = /(?:(null)|(true|false)|(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?))(?=$|[\s,])/iy;
const HIDDEN = /\((?:(known after apply)|sensitive[^)]*|write-only[^)]*|ephemeral[^)]*)\)/y;
const OPENER = /(jsonencode\()(?:(\{\}|\[\])\))?|(\[\]|\{\})|([[{])|<<[-~]?(\w+)/y;
/** What a reporter typed over a value. */
const BARE = /<[^<>]*>|\[[\w .*-]+\]|[^\s,"#[{(]+/y;
const ARROW = / *-> */y;
const TAIL = /,? *(?:#(.*))?$/y;

export function readDiffLine(text: string, line: number): DiffLine | undefined {
  const simple = SIMPLE.exec(text);
  if (simple) return readSimple(simple, line);
  const { 0: lead, 1: sign = "" } = SIGN.exec(text) as RegExpExecArray;
  const column = lead.length;
  const rest = text.slice(column).trimEnd();
  const remark = REMARK.exec(rest);
  if (remark) return { kind: "remark", text: remark[1] ?? remark[2] };
  const close = matchAt(CLOSE, rest, 0);
  if (close) {
    const ending = readEnding(rest, close[0].length);
    return (
      ending && { kind: "close", bracket: rest[0], becomes: ending.term, forcesReplacement: forces(ending.comment) }
    );
  }
  const entry = readBlock(rest, sign, line) ?? readAssignment(rest, sign, line);
  return entry && { kind: "entry", node: entry.node, closer: entry.closer, column, unfinished: entry.unfinished };
}

function readSimple(
  { 1: lead, 2: sign = "", 3: name, 4: string, 5: flag, 6: number }: RegExpExecArray,
  line: number,
): DiffLine {
  const text = string ?? flag ?? number;
  const kind = string !== undefined ? "string" : flag ? "boolean" : "number";
  const node = holding(
    diffNode(name, "scalar", changeOf(sign, ""), line),
    text === undefined ? UNKNOWN : { kind, text },
  );
  return { kind: "entry", node, closer: undefined, column: lead.length, unfinished: false };
}

export function unquote(inside: string): string {
  return inside.includes("\\") ? unescapeGo(linePassage(inside, 0)).text : inside;
}

type Entry = { node: DiffNode; closer: string | undefined; unfinished: boolean };
type Ending = { term: Term | undefined; hasArrow: boolean; comment: string | undefined };

function readBlock(text: string, sign: string, line: number): Entry | undefined {
  const match = matchAt(BLOCK, text, 0);
  if (!match) return undefined;
  const { 1: name, 3: opens, 4: unknown } = match;
  const node = diffNode(name, "block", changeOf(sign, text), line);
  node.forcesReplacement = forces(text);
  if (unknown) node.after = UNKNOWN;
  return { node, closer: opens && "}", unfinished: false };
}

function readAssignment(text: string, sign: string, line: number): Entry | undefined {
  const named = matchAt(NAME, text, 0);
  const node = diffNode(named ? (named[2] ?? unquote(named[1])) : "", "scalar", changeOf(sign, text), line);
  if (named?.[1] !== undefined) node.quoted = true;
  const start = named?.[0].length ?? 0;
  if (named && start === text.length) return { node, closer: undefined, unfinished: true };

  const first = readTerm(text, start, named !== null || (sign !== "" && text.endsWith(",")));
  if (!first) return undefined;
  const ending = readEnding(text, first.end);
  if (!ending) return undefined;

  const { term: second, hasArrow, comment } = ending;
  assign(node, first, second);
  node.forcesReplacement = forces(comment);
  if (comment?.includes("whitespace changes")) node.reformatted = true;
  const last = second ?? first;
  return { node, closer: last.closer, unfinished: last.unfinished ?? (hasArrow && !second) };
}

/** What may follow a value or its closing bracket: an arrow with the new value, a comma, a comment. */
function readEnding(text: string, from: number): Ending | undefined {
  const arrow = matchAt(ARROW, text, from);
  const afterArrow = from + (arrow?.[0].length ?? 0);
  const term = arrow ? readTerm(text, afterArrow, true) : undefined;
  const tail = matchAt(TAIL, text, term?.end ?? afterArrow);
  return tail ? { term, hasArrow: arrow !== null, comment: tail[1] } : undefined;
}

/** Gives a collection or heredoc the value that follows its arrow. */
export function turnInto(node: DiffNode, { shape, value }: Term, line: number): void {
  if (node.change === "remove") return;
  if (value) node.after = value;
  else Object.assign(node, { change: "update", becomes: diffNode("", shape, "add", line) });
}

function assign(node: DiffNode, first: Term, second: Term | undefined): void {
  node.shape = first.shape === "scalar" && second ? second.shape : first.shape;
  if (!second) {
    if (first.value) holding(node, first.value);
    return;
  }
  if (node.change !== "remove")
    node.change = second.value?.kind === "null" && node.change === "keep" ? "remove" : "update";
  if (first.value) node.before = first.value;
  if (second.value || !first.value) turnInto(node, second, node.lines[0]);
}

function readTerm(text: string, from: number, bareAllowed: boolean): Term | undefined {
  const scalar = (match: RegExpExecArray, value: PlanValue): Term => {
    return { shape: "scalar", value, end: from + match[0].length };
  };
  const string = matchAt(STRING, text, from);
  if (string) {
    const term = scalar(string, { kind: "string", text: unquote(string[1]) });
    return string[2] === '"' ? term : { ...term, unfinished: true };
  }
  const hidden = matchAt(HIDDEN, text, from);
  if (hidden) return scalar(hidden, hidden[1] ? UNKNOWN : { ...SENSITIVE, text: hidden[0] });
  const literal = matchAt(LITERAL, text, from);
  if (literal)
    return scalar(literal, { kind: literal[1] ? "null" : literal[2] ? "boolean" : "number", text: literal[0] });
  const bare = bareAllowed && !/^(?:<<|jsonencode\()/.test(text.slice(from, from + 11)) && matchAt(BARE, text, from);
  return bare ? scalar(bare, { kind: "string", text: bare[0] }) : readOpener(text, from);
}

function readOpener(text: string, from: number): Term | undefined {
  const [all, json, emptyJson, empty, bracket, word] = matchAt(OPENER, text, from) ?? [];
  if (!all) return undefined;
  const end = from + all.length;
  if (emptyJson) return { shape: "scalar", value: { kind: "string", text: emptyJson }, end };
  if (json) return { shape: "json", closer: ")", end };
  if (word) return { shape: "heredoc", closer: word, end };
  const shape = (empty ?? bracket)[0] === "[" ? "list" : "map";
  return empty ? { shape, end } : { shape, closer: shape === "list" ? "]" : "}", end };
}

function changeOf(sign: string, text: string): DiffNode["change"] {
  if (sign === "") return "keep";
  if (sign === "+") return "add";
  if (sign === "-") return "remove";
  if (sign === "~" || sign === "!") return "update";
  return text.includes("-> null") ? "remove" : "add";
}

function forces(comment: string | undefined): boolean {
  return comment !== undefined && /forces? replacement/.test(comment);
}

function matchAt(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
