// Terraform's values as Go prints them, such as `cty.ListVal([]cty.Value{cty.StringVal("a")})`.
import { LIMITS } from "../../base/limits";
import { unescapeJsonText } from "../values/escapes";
import type { Value } from "./value";

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;

/** Each form of a value that holds no other, with its text in the first group. */
const LEAVES: [Value["kind"], RegExp][] = [
  ["string", new RegExp(String.raw`cty\.StringVal\(${QUOTED}\)`, "y")],
  ["number", /cty\.(?:Number\w+Val|MustParseNumberVal)\("?([^")]+)"?\)/y],
  ["boolean", /cty\.(True|False)/y],
  ["null", /null|cty\.NullVal/y],
  ["array", /cty\.(?:(?:List|Set)ValEmpty|EmptyTupleVal)/y],
  ["object", /cty\.(?:MapValEmpty|EmptyObjectVal)/y],
  ["unknown", /cty\.(?:UnknownVal|DynamicVal)/y],
];
const OPENING = /cty\.(?:(List|Set|Tuple)Val\(\[\]|(?:Map|Object)Val\(map\[string\])cty\.Value\{/y;
const KEY = new RegExp(`${QUOTED}:`, "y");
const SEPARATOR = /, ?/y;
const CLOSING = /\}\)/y;

/** Reads the value that starts at `from`, and tells where it ends. Undefined if it is cut, or is no value. */
export function readCtyValue(text: string, from = 0): { value: Value; end: number } | undefined {
  let at = from;

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  }

  /** Such as the `(cty.List(cty.String))` after `cty.NullVal`. */
  function skipType(): void {
    if (text[at] !== "(") return;
    for (let depth = 0; at < text.length; ) {
      depth += text[at] === "(" ? 1 : text[at] === ")" ? -1 : 0;
      at++;
      if (depth === 0) return;
    }
  }

  function leaf(key: string): Value | undefined {
    for (const [kind, pattern] of LEAVES) {
      const match = take(pattern);
      if (!match) continue;
      skipType();
      const spelled = kind === "unknown" ? "(known after apply)" : (match[1] ?? "");
      const own = kind === "string" ? unescapeJsonText(spelled) : kind === "boolean" ? spelled.toLowerCase() : spelled;
      return { kind, key, text: own, children: [] };
    }
    return undefined;
  }

  function value(key: string, depth: number): Value | undefined {
    const opening = depth < LIMITS.nesting && take(OPENING);
    if (!opening) return leaf(key);
    const children: Value[] = [];
    while (!take(CLOSING)) {
      const child = value(opening[1] ? "" : unescapeJsonText(take(KEY)?.[1] ?? ""), depth + 1);
      if (!child) return undefined;
      children.push(child);
      take(SEPARATOR);
    }
    return { kind: opening[1] ? "array" : "object", key, text: "", children };
  }

  const found = value("", 0);
  return found && { value: found, end: at };
}
