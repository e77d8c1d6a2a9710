import { LIMITS } from "../../base/limits";
import { lastAtMost } from "../../base/sorted";
import { unescapeJsonText } from "./escapes";
import { closingQuote, type Outline, outlineOf } from "./json-outline";
import { branch, leaf, type Tree } from "./tree";

export interface JsonReading {
  tree: Tree;
  /** The offset after the last character that was understood. */
  end: number;
  /** `cut`: the text ended inside the value. `broken`: something that is not JSON stands at `end`. */
  state: "whole" | "cut" | "broken";
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SHORT_STRING = 24;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
/** How a number or a literal can look when the text ends inside it. */
const CUT_SCALAR = /(?:-|\.|[eE][+-]?|tr?u?|fa?l?s?|nu?l?)$/y;

/** Unlike `JSON.parse`, keeps offsets, digits and repeated keys, and gives what it has when the text goes wrong. */
class JsonParser {
  state: JsonReading["state"] = "whole";
  private isEscaped = false;

  /** With the text's outline, an inner object or array is decoded only when its children are asked for. */
  constructor(
    private readonly text: string,
    public at: number,
    private readonly outline?: Outline,
  ) {}

  value(key: string, depth: number): Tree | undefined {
    const code = this.peek();
    if (code === QUOTE) return this.string(key);
    if (code !== OPEN_BRACE && code !== OPEN_BRACKET) return this.scalar(key);
    if (this.outline && depth > 0) {
      const deferred = new DeferredBranch(key, this.at, this.text, this.outline);
      this.at = deferred.to;
      return deferred;
    }
    return depth < LIMITS.nesting ? this.container(key, code === OPEN_BRACE, depth) : this.opaque(key);
  }

  private container(key: string, isObject: boolean, depth: number): Tree {
    const from = this.at++;
    const closer = isObject ? CLOSE_BRACE : CLOSE_BRACKET;
    const children: Tree[] = [];
    while (this.state === "whole" && !this.take(closer)) {
      const item = isObject ? this.member(depth + 1) : this.value("", depth + 1);
      if (item) children.push(item);
      if (this.state === "whole" && !this.take(COMMA) && this.peek() !== closer) this.stop();
    }
    return branch(isObject ? "object" : "array", key, children, from, this.at);
  }

  private member(depth: number): Tree | undefined {
    if (this.peek() !== QUOTE) return this.stop();
    const from = this.at + 1;
    const key = this.content(from, this.skipString());
    return this.take(COLON) ? this.value(key, depth) : this.stop();
  }

  private string(key: string): Tree {
    const from = this.at + 1;
    const to = this.skipString();
    return leaf("string", key, this.content(from, to), from, to);
  }

  private content(from: number, to: number): string {
    const raw = this.text.slice(from, to);
    return this.isEscaped ? unescapeJsonText(raw) : raw;
  }

  /** Moves past the string that starts here, and gives the offset at which its content ends. */
  private skipString(): number {
    const { text } = this;
    // Most are short, and for those a loop is quicker than two searches.
    const last = Math.min(this.at + SHORT_STRING, text.length - 1);
    let end = this.at + 1;
    let code = 0;
    for (; end <= last; end++) {
      code = text.charCodeAt(end);
      if (code === QUOTE || code === BACKSLASH) break;
    }
    this.isEscaped = code !== QUOTE;
    if (code !== QUOTE) end = closingQuote(text, this.at);
    if (end < 0) this.state = "cut";
    this.at = end < 0 ? this.text.length : end + 1;
    return end < 0 ? this.text.length : end;
  }

  private scalar(key: string): Tree | undefined {
    const { text, at } = this;
    if (text.startsWith("true", at)) return this.token("boolean", key, "true");
    if (text.startsWith("false", at)) return this.token("boolean", key, "false");
    if (text.startsWith("null", at)) return this.token("null", key, "null");
    NUMBER.lastIndex = at;
    return NUMBER.test(text) ? this.token("number", key, text.slice(at, NUMBER.lastIndex)) : this.stop();
  }

  private token(kind: Tree["kind"], key: string, text: string): Tree {
    const from = this.at;
    this.at += text.length;
    return leaf(kind, key, text, from, this.at);
  }

  /** What is nested too deeply is kept as a string of its text. */
  private opaque(key: string): Tree {
    const from = this.at;
    let depth = 0;
    do {
      const code = this.text.charCodeAt(this.at);
      if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
      else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
      if (code === QUOTE) this.skipString();
      else this.at++;
    } while (depth > 0 && this.at < this.text.length);
    return leaf("string", key, this.text.slice(from, this.at), from, this.at);
  }

  private peek(): number {
    const { text } = this;
    while (this.at < text.length && text.charCodeAt(this.at) <= 0x20) this.at++;
    return this.at < text.length ? text.charCodeAt(this.at) : -1;
  }

  private take(code: number): boolean {
    if (this.peek() !== code) return false;
    this.at++;
    return true;
  }

  private stop(): undefined {
    CUT_SCALAR.lastIndex = this.at;
    this.state = this.at >= this.text.length || CUT_SCALAR.test(this.text) ? "cut" : "broken";
    return undefined;
  }
}

/** Its `children` are no property of its own, so a copy made with `...` lacks them. */
class DeferredBranch implements Tree {
  readonly kind: "object" | "array";
  readonly text = "";
  readonly to: number;
  private known: readonly Tree[] | undefined;

  constructor(
    readonly key: string,
    readonly from: number,
    private readonly json: string,
    private readonly outline: Outline,
  ) {
    this.kind = json.charCodeAt(from) === OPEN_BRACE ? "object" : "array";
    this.to = outline.ends[lastAtMost(outline.starts, from)];
  }

  get children(): readonly Tree[] {
    this.known ??= new JsonParser(this.json, this.from, this.outline).value(this.key, 0)?.children ?? [];
    return this.known;
  }
}

/** Like `readJson`, for a text of which often only the outer levels are looked at. */
export function readJsonLazily(text: string): JsonReading | undefined {
  const outline = outlineOf(text);
  if (!outline) return readJson(text);
  return { tree: new DeferredBranch("", 0, text, outline), end: outline.ends[0], state: "whole" };
}

/** The JSON value that starts at `from`, as far as it goes. Whatever follows it is left alone. */
export function readJson(text: string, from = 0): JsonReading | undefined {
  const parser = new JsonParser(text, from);
  const tree = parser.value("", 0);
  // Prose such as "[DEBUG]" and Go's "{Name:web}" break before their first member.
  if (!tree || (parser.state === "broken" && tree.children.length === 0)) return undefined;
  return { tree, end: parser.at, state: parser.state };
}

/** The object or array that the text starts with, even if cut or followed by more; or a scalar that is all of it. */
export function decodeJson(text: string): Tree | undefined {
  const reading = readJson(text);
  if (!reading) return undefined;
  const { tree } = reading;
  return tree.kind === "object" || tree.kind === "array" || isAllOf(text, reading) ? tree : undefined;
}

/** Only if the text is one whole JSON value and nothing else. */
export function decodeWholeJson(text: string): Tree | undefined {
  const reading = readJson(text);
  return reading && isAllOf(text, reading) ? reading.tree : undefined;
}

function isAllOf(text: string, { state, end }: JsonReading): boolean {
  return state === "whole" && text.slice(end).trim() === "";
}
