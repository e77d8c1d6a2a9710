import { LIMITS } from "../../base/limits";
import { linePassage } from "../../source/passage";
import { backslashesBefore, Extents, type Stop } from "./extents";
import { decodeHeaders } from "./headers";
import { readJson } from "./json";
import { INSTANCE_KEY, isOpen, type Notation, type Slot, unescaped } from "./slot";
import { blockName, keyBefore, labelKey, startsLine } from "./slot-keys";

const MARK = /["':=<>{}[\]()\n]| --?[a-z]| -[A-Z][a-z]/g;
const WORD_CHARACTER = /\w/;
const SIMPLE_KEY = /^(?:[\w.@/ $#%[\]\u00c0-\u024f-]|:(?![/ ])){0,120}$/;
const FLAG = /(--?[A-Za-z][\w-]{1,60}) +(?=[^\s-])/y;
/** The bracket is that of `env["KEY"] = …`. */
const KEY_ENDING = /(?:\](?= =|: ))? *(?::|=>?(?!=))/y;
const WORD_AHEAD = / (?!true|false|null)[A-Za-z]+(?![^ \r\n])/y;
const RAW_JSON = /\[?\{ ?\\*"[\w@$]|\[\\*"\w/y;
const ESCAPED_QUOTE = /\\{0,15}["']/y;
const HEREDOC = /<<[-~]?["']?([A-Za-z_]\w{0,40})["']?[^\n]{0,40}\n/y;
const YAML_BLOCK = /[|>][-+\d]{0,2} *\r?\n/y;
const NEXT_LINE_VALUE = /\r?\n[ \t│]{0,200}(?=[[{]|"[^"\n]{0,4000}"(?! *[:=]))/y;
/** What may stand between a key and its bracket: a Go type, or a function that only wraps its argument. */
const WRAPPER =
  /(?:[&*]?(?:map\[|\[\d*\]|\w{1,40}\.[A-Z])(?:interface \{\}|[\w.*[\]]){0,120}(?=\{)|&(?=\{)|map(?=\[)|(?:cty\.\w{1,20}|(?:json|yaml|base64)(?:en|de)code|(?:non)?sensitive|coalesce|try|trimspace|to(?:list|set|map|string)|\(\*?string\))(?=\())/y;
const STRUCTURE = /[[{](?:[\s"'\\[\]{}]|$|[\w.-]{1,80}[:=[]|[\w.:/@ ,-]{0,200}\](?![^\s,\]}]))/y;
/** What go-spew prints before a value: its type, a pointer and a length. */
const SPEW_TYPE =
  /\((?:interface \{\}|[\w.*[\]]){1,120}\)(?:\(0x[0-9a-f]+\)\(| )(?:\(len=\d+(?: \w+=\d+)?\) |(?=\{\r?\n|(?:true|false|<nil>),?$))/my;
/** ODBC's way to quote a value with a semicolon. */
const BRACED_SETTING = /\{[^}\r\n"]{1,200}\}(?=[;"\r\n]|$)/y;
/** As in TOML and Python. */
const TRIPLE_QUOTED = /('''|""")[^'"][\s\S]{0,4000}?\1/y;
/** As in YAML and SQL. */
const DOUBLED_QUOTES = /'[^'\n]{0,400}(?:''[^'\n]{0,400}){1,40}'/y;
const BARE_LIST = /\[[\w\s,.-]{1,400}\]/y;
/** A value with spaces, and no other pair or command after it. */
const WORDS_TO_LINE_END = /[^\s;]{1,100}(?: [^\s=/|&;#-][^\s=]{0,100}){1,12}(?:\r?\n|$)/y;
const QUERY_GOES_ON = /&(?:amp;)?[\w.%[\]-]{1,120}=(?![^\s&]{0,40}[!#^{}<(])/y;
const TAG = /<(\/?)(?:[\w-]{1,30}:)?([A-Za-z][\w.-]{0,80})(?=[\s>])/y;
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "(": ")" };
/** A closer may skip this many scopes that were never closed. */
const LOST_SCOPES = 3;
/** In `a=b=c=…` each value runs to the end. Deep inside others, one is cut short, which keeps the work linear. */
const MOST_OPEN = 4;
const LONGEST_INNER = 200;

const JSON_START = /\{\s*"[^"\n]{0,200}"\s*:|\[\s*\{\s*"/y;
const START_LINE_END = /(?<= HTTP\/1\.1\r?\n|HTTP\/[\d.]{1,3} \d{3}[^\n]{0,60}\n)/y;
/** A value below its key, or an item of a list, as YAML has them. */
const YAML_ITEM =
  /[ \t│]*(?:[+~-] +)?(?:- +)?(?=[^\s#│])(?![+~-] |[^\s:]{1,120}: |[^\s:]{1,120}:$|[^\s=]{1,120} += )/my;
const WRAPPED_ON = /\r?\n│ +(?=\S)/y;
const ESCAPED = /[\\%+&]/;
const NO_SLOTS: readonly Slot[] = [];

/** What brackets, an XML element or an indented block hold. */
interface Scope {
  group: Slot & { children: Slot[] };
  parent: Scope | undefined;
  /** What ends it: a bracket, `>` for an element, or "" for a dedent or the end of the text. */
  closer: string;
  /** The column of its key, if a dedent ends it, else -1. */
  indent: number;
}

/**
 * Every value that stands under a key, and every quoted string, as a tree in the order of the text. Headers and JSON go
 * to their own readers. The rest is read loosely, by what is next to each separator: XML, YAML, HCL, plans, forms,
 * command lines, Go's dumps and broken JSON alike, however they are mixed or cut.
 */
export function readSlots(text: string): Slot {
  return new SlotReader(text).read();
}

function slotOf(kind: Slot["kind"], key: string, from: number, notation: Notation): Slot {
  return { kind, key, text: "", from, to: from, children: NO_SLOTS, notation, escapes: 0, within: undefined };
}

function scopeOf(group: Slot, parent: Scope | undefined, closer: string, indent: number): Scope {
  group.children = [];
  parent?.group.children.push(group);
  return { group: group as Scope["group"], parent, closer, indent };
}

function depthOf(scope: Scope): number {
  let depth = 0;
  for (let at = scope.parent; at; at = at.parent) depth++;
  return depth;
}

class SlotReader {
  private readonly extents: Extents;
  private scope = scopeOf(slotOf("object", "", 0, "prose"), undefined, "", -1);
  private at = 0;
  private lineStart = 0;
  /** The first key on this line, which the new value of `old -> new` also stands under. */
  private lineKey = "";
  private tag = "";
  private open: Slot | undefined;
  private last: Slot | undefined;
  /** JSON that broke off is read loosely, and not tried again at each bracket inside it. */
  private brokenUntil = 0;
  private pushes = 0;

  constructor(private readonly text: string) {
    this.extents = new Extents(text);
  }

  read(): Slot {
    const root = this.scope.group;
    if (this.text[0] === "-") this.readFlag(0);
    for (;;) {
      MARK.lastIndex = this.at;
      if (!MARK.test(this.text)) return root;
      this.at = MARK.lastIndex;
      this.readMark(this.at - 1);
    }
  }

  private readMark(at: number): void {
    const mark = this.text[at];
    if (mark === '"' || mark === "'") this.readLoneString(at);
    else if (mark === ":" || mark === "=") this.readSeparator(at);
    else if (mark === "\n") this.startLine(at + 1);
    else if (mark === "(" && this.skip(SPEW_TYPE, at) >= 0) this.at = SPEW_TYPE.lastIndex;
    else if (mark === "{" || mark === "[" || mark === "(") this.openBracket(at, undefined);
    else if (mark === "}" || mark === "]" || mark === ")") this.close(mark, undefined);
    else if (mark === "<") this.readTag(at);
    else if (mark === ">") this.readAngle(at);
    else this.readFlag(this.text.lastIndexOf(" ", at) + 1);
  }

  private startLine(at: number): void {
    this.lineStart = at;
    this.lineKey = "";
    this.tag = "";
    // A bracket inside a YAML item opens nothing.
    const item = this.open?.key === "" ? this.open : undefined;
    while (
      item &&
      this.scope.parent &&
      this.scope.closer &&
      this.scope.group.from > item.from &&
      this.scope.group.from <= item.to
    )
      this.scope = this.scope.parent;
    if (this.skip(START_LINE_END, at) >= 0) this.readHeaders(at);
    else if (this.scope.indent >= 0) this.readYamlItem(at);
  }

  private readHeaders(from: number): void {
    const headers = decodeHeaders(this.text, from);
    if (headers.to === from) return;
    const outer = this.scope;
    this.scope = scopeOf({ ...slotOf("object", "", from, "header"), to: headers.to }, outer, "", -1);
    for (const header of headers.children) this.add(header.key, header.from, header.to, "header");
    this.scope = outer;
    this.at = headers.to;
    this.lineStart = headers.to;
  }

  private readYamlItem(lineStart: number): void {
    const from = this.skip(YAML_ITEM, lineStart);
    if (from < 0) return;
    while (this.scope.parent && this.scope.indent >= from - lineStart) this.scope = this.scope.parent;
    const isItem = this.text[from - 2] === "-" || this.scope.group.children.length === 0;
    if (this.scope.indent >= 0 && isItem && !/["'{[<]/.test(this.text[from])) this.readBare("", from, "remark");
  }

  private match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  /** Where a sticky pattern's match ends, or -1. */
  private skip(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : -1;
  }

  private add(key: string, from: number, to: number, notation: Notation, escapes = 0): void {
    if (to <= from) return;
    while (this.open && this.open.to <= from) this.open = this.open.within;
    const slot = slotOf("string", key, from, notation);
    const raw = this.text.slice(from, to);
    slot.text = ESCAPED.test(raw) ? unescaped(linePassage(raw, 0), notation, escapes).text : raw;
    slot.to = to;
    slot.escapes = escapes;
    slot.within = this.open;
    this.scope.group.children.push(slot);
    this.last = slot;
    if (isOpen(slot)) this.open = slot;
    else this.at = to;
  }

  private push(key: string, closer: string, kind: "object" | "array", indent = -1): void {
    // What lies deeper stays in this group, which keeps whoever walks the tree from running out of stack.
    if (++this.pushes > LIMITS.nesting && depthOf(this.scope) >= LIMITS.nesting) return;
    this.scope = scopeOf(slotOf(kind, key, this.at, closer ? "struct" : "line"), this.scope, closer, indent);
  }

  private close(closer: string, key: string | undefined): void {
    let scope: Scope | undefined = this.scope;
    for (let lost = 0; scope?.parent && lost <= LOST_SCOPES; lost++, scope = scope.parent) {
      if (scope.closer !== closer || (key !== undefined && scope.group.key !== key)) continue;
      this.scope = scope.parent;
      return;
    }
  }

  private openBracket(at: number, key: string | undefined): void {
    const { text } = this;
    const bracket = text[at];
    if (bracket !== "(" && this.readWholeJson(at, key ?? "")) return;
    const before = text.slice(Math.max(0, at - 13), at);
    let name = key;
    if (name === undefined && bracket === "{" && this.scope.group.kind !== "array") {
      name = blockName(text, this.lineStart, at);
    }
    if (name === undefined && before === "cty.StringVal" && this.scope.group.kind !== "array") name = this.lineKey;
    if (name === undefined && bracket === "[" && /[\w-]$/.test(before) && /["\\]/.test(text[at + 1]))
      name = INSTANCE_KEY;
    const isList = bracket !== "{" || /\[\](?:string|[\w.]*Value)$/.test(before);
    this.at = at + 1;
    this.push(name ?? "", CLOSERS[bracket], isList ? "array" : "object");
  }

  private readWholeJson(at: number, key: string): boolean {
    if (at < this.brokenUntil || this.skip(JSON_START, at) < 0) return false;
    const json = readJson(this.text, at);
    this.brokenUntil = json?.end ?? 0;
    if (json?.state !== "whole") return false;
    json.tree.key = key;
    this.scope.group.children.push(json.tree);
    this.at = json.end;
    return true;
  }

  /** A string that no separator led to: a key, an element of a list, or a quotation. */
  private readLoneString(open: number): void {
    const { text } = this;
    const backslashes = backslashesBefore(text, open);
    if (WORD_CHARACTER.test(text[open - backslashes - 1] ?? "")) return;
    const close = this.extents.closingQuote(open, backslashes, false);
    if (close < 0) return;
    const content = text.slice(open + 1, close - backslashes);
    const value = this.skip(KEY_ENDING, close + 1);
    if (value >= 0 && SIMPLE_KEY.test(content)) {
      if (text[close + 1] === "]") {
        this.addString("", open, close, backslashes);
        this.close("]", undefined);
      }
      const sentence = this.scope.closer !== "}" && this.skip(WORD_AHEAD, value) >= 0;
      if (sentence) this.lineKey = content;
      this.readValue(content, value, sentence ? "word" : "json", open - this.lineStart);
      return;
    }
    this.addString(labelKey(text, open - backslashes), open, close, backslashes);
  }

  private addString(key: string, open: number, close: number, backslashes: number): void {
    const escapes = this.text[open] === "'" ? 0 : 1 + Math.floor(Math.log2(backslashes + 1));
    this.add(key, open + 1, close - backslashes, "quoted", escapes);
    this.at = close + 1;
  }

  private readKeyedString(key: string, from: number, open: number): void {
    this.at = open + 1;
    // Old loggers put quotes around JSON without escaping it, and a string may be JSON of many lines.
    if (this.skip(RAW_JSON, open + 1) >= 0 && this.text[this.text.indexOf(this.text[open], open + 1) - 1] !== "\\") {
      if (this.text[open] === '"') return;
    }
    const close = this.extents.closingQuote(open, open - from, true);
    if (close >= 0) this.addString(key, open, close, open - from);
    else this.add(key, open + 1, this.extents.next("line", open), "quoted", 1);
  }

  private readSeparator(at: number): void {
    const { text } = this;
    const colon = text[at] === ":";
    const next = text[at + 1];
    if (colon ? next === ":" || (next === "/" && text[at + 2] === "/") : next === "=") return;
    if (next === ">" && !colon && this.lineKey) return;
    const key = keyBefore(text, at);
    if (!key) return;
    const before = text[key.from - 1] ?? " ";
    const spaced = next === " " || next === "\t" || next === "\n" || next === "\r" || next === undefined;
    const column = key.from - this.lineStart;
    const from = next === ">" && !colon ? at + 2 : at + 1;
    if (spaced && (colon || text[at - 1] === " ") && startsLine(text, this.lineStart, key.from)) {
      while (this.scope.parent && this.scope.indent >= column) this.scope = this.scope.parent;
      // The next of several YAML documents.
      if (key.name === "apiVersion" && colon) this.nextDocument();
      this.readValue(key.name, from, colon ? "remark" : "expression", column);
    } else if (!colon) {
      if (!spaced || text[at - 1] === " ") this.readValue(key.name, from, this.assignmentStop(key.from, from), column);
    } else if (!spaced && /[\s{[(,]/.test(before) && /[}\]]/.test(this.scope.closer)) {
      this.readValue(key.name, from, "struct", column);
    } else if (spaced || /[\s{[(,;'"]/.test(before)) {
      this.readValue(key.name, from, "word", column);
    }
  }

  private nextDocument(): void {
    if (this.scope.parent && this.scope.closer === "" && this.scope.indent < 0) this.scope = this.scope.parent;
    this.push("", "", "object");
  }

  private assignmentStop(key: number, from: number): Stop {
    const before = this.text[key - 1];
    if (before === "?" || before === "&") return "query";
    const next = this.extents.next("query", from);
    if (this.skip(QUERY_GOES_ON, next) >= 0 && this.extents.next("unencoded", from) > next) return "query";
    if (before === ";") return "setting";
    const alone = startsLine(this.text, this.lineStart, key) || this.text.startsWith("-var=", key - 5);
    return alone && this.skip(WORDS_TO_LINE_END, from) >= 0 ? "line" : "assigned";
  }

  private readValue(key: string, after: number, stop: Stop, column: number): void {
    const { text } = this;
    let from = after;
    if (stop !== "struct" && stop !== "query") while (text[from] === " " || text[from] === "\t") from++;
    if (text[from] === "(") from = Math.max(from, this.skip(SPEW_TYPE, from));
    this.lineKey ||= key;
    this.at = from;
    if (from === text.length || text[from] === "\n" || text[from] === "\r") {
      const below = this.skip(NEXT_LINE_VALUE, from);
      if (below >= 0 && stop !== "assigned") this.readValue(key, below, stop, column);
      else if (stop === "remark" || stop === "word") this.readBelow(key, from, stop, column);
      return;
    }
    const braced = stop === "setting" ? this.skip(BRACED_SETTING, from) : -1;
    const tripled = this.skip(TRIPLE_QUOTED, from);
    const quote = this.skip(ESCAPED_QUOTE, from);
    if (braced >= 0) this.add(key, from + 1, braced - 1, "quoted");
    else if (tripled >= 0) this.add(key, from + 3, tripled - 3, "block");
    else if (this.skip(DOUBLED_QUOTES, from) >= 0) this.add(key, from + 1, DOUBLED_QUOTES.lastIndex - 1, "block");
    else if (quote >= 0 && stop !== "query") this.readKeyedString(key, from, quote - 1);
    else if (stop === "query" || !(this.readBracket(key, from, stop) || this.readBlock(key, from, column))) {
      this.readBare(key, from, stop);
    }
  }

  /** YAML puts a value below its key, and so does an error that was wrapped after the colon. */
  private readBelow(key: string, from: number, stop: Stop, column: number): void {
    if (stop === "remark") this.push(key, "", "object", column);
    else if (this.skip(WRAPPED_ON, from) >= 0) this.readBare(key, WRAPPED_ON.lastIndex, "word");
  }

  private readBracket(key: string, from: number, stop: Stop): boolean {
    const wrapped = this.skip(WRAPPER, from);
    const opens = this.text[from] === "{" || this.text[from] === "[";
    // A generated password may start with a bracket.
    if (wrapped < 0 && !(opens && (stop === "json" || this.skip(STRUCTURE, from) >= 0))) return false;
    this.openBracket(Math.max(wrapped, from), key);
    for (const { 0: item, index } of this.match(BARE_LIST, from)?.[0].matchAll(/[\w.-]+/g) ?? []) {
      this.add("", from + index, from + index + item.length, "assigned");
    }
    return true;
  }

  private readBlock(key: string, at: number, column: number): boolean {
    const heredoc = this.text[at] === "<" ? this.match(HEREDOC, at) : null;
    const from = heredoc ? at + heredoc[0].length : this.skip(YAML_BLOCK, at);
    if (from < 0) return false;
    const { extents } = this;
    this.add(
      key,
      from,
      heredoc ? extents.heredocEnd(from, heredoc[1], column) : extents.indentedEnd(from, column),
      "block",
    );
    return true;
  }

  private readBare(key: string, from: number, stop: Stop, notation = BARE_NOTATIONS[stop]): void {
    const { text } = this;
    let to = this.extents.next(stop, from);
    if (to - from > LONGEST_INNER && this.isDeepInOpenValues(from)) to = from + LONGEST_INNER;
    const trailing = notation === "prose" ? ".,;:)]}" : `, \t${stop === "remark" ? "" : this.scope.closer}`;
    for (const floor = Math.max(from, to - 40); to > floor && trailing.includes(text[to - 1]); ) to--;
    this.add(key, from, to, notation ?? "assigned");
  }

  private isDeepInOpenValues(at: number): boolean {
    let depth = 0;
    for (let open = this.open; open && depth < MOST_OPEN; open = open.within) if (open.to > at) depth++;
    return depth === MOST_OPEN;
  }

  private readFlag(at: number): void {
    const flag = this.match(FLAG, at);
    if (!flag) return;
    const from = at + flag[0].length;
    const quote = this.skip(ESCAPED_QUOTE, from);
    if (quote >= 0) this.readKeyedString(flag[1], from, quote - 1);
    else this.readBare(flag[1], from, "word", "flag");
  }

  private readTag(at: number): void {
    const tag = this.match(TAG, at);
    if (!tag) return;
    if (tag[1]) this.close(">", tag[2]);
    else this.tag = tag[2];
  }

  private readAngle(at: number): void {
    const { text, tag } = this;
    this.tag = "";
    if (tag && text[at - 1] !== "/") this.readElement(tag, at + 1);
    else if (this.lineKey && /^ [-=]> $/.test(text.slice(at - 2, at + 2))) {
      this.readValue(this.lineKey, at + 1, "expression", at - this.lineStart);
    }
  }

  /** In `<property name="password">`, the attribute names the value, and in a property list the `<key>` before it. */
  private nameOfElement(tag: string, content: number): string | undefined {
    const { last } = this;
    if ((tag === "string" || tag === "data") && last?.key === "key" && last.notation === "element") return last.text;
    return last?.to === content - 2 && /^(?:name|key)$/.test(last.key) ? last.text : undefined;
  }

  private readElement(tag: string, from: number): void {
    const { text } = this;
    const to = this.extents.next("tag", from);
    if (text.startsWith("<![CDATA[", to)) {
      const end = text.indexOf("]]>", to);
      this.add(tag, to + "<![CDATA[".length, end < 0 ? text.length : end, "block");
    } else if (this.match(TAG, to)?.[2] === tag && text[to + 1] === "/") {
      this.add(this.nameOfElement(tag, from) ?? tag, from, to, "element");
      this.at = to + 1;
    } else if (to < text.length && to - from < 200 && text.slice(from, to).trim() === "") {
      this.push(tag, ">", "object");
    } else if (to === text.length && this.scope.closer === ">") {
      this.add(tag, from, this.extents.next("line", from), "element");
    }
  }
}

const BARE_NOTATIONS: Partial<Record<Stop, Notation>> = {
  remark: "line",
  expression: "expression",
  query: "query",
  struct: "struct",
  word: "prose",
};
