/** Its end is marked, so what it holds is a text of its own, and `readPairs` does not look inside. */
type ClosedStyle =
  | "quoted"
  /** `<key>value</key>` */
  | "element"
  /** A heredoc, a YAML block scalar or CDATA. */
  | "block"
  /** `a=1&key=value` */
  | "query";

/** Its end is a guess, so `readPairs` goes on reading inside it. */
type OpenStyle =
  /** `key: value` or `key = value`, with a line to itself. */
  | "line"
  /** `key=value`, or a bare value of JSON. */
  | "assigned"
  /** `{Key:value Other:1}`, as Go prints a struct or a map. */
  | "struct"
  /** `key: value` or `key:value` amid other words, which may be no pair at all. */
  | "prose"
  /** `--key value` */
  | "flag";

export type PairStyle = ClosedStyle | OpenStyle;

/** A value and the name that it stands under, in any notation. */
export interface Pair {
  /** That of its list, for an element of one; "" for a string that has none. */
  key: string;
  /** As written, without quotes. */
  text: string;
  from: number;
  to: number;
  style: PairStyle;
  /** How many times backslash escapes must be undone. */
  escapes: number;
  scope: Scope;
  /** The open value that it was read inside, as `a=b` is in `-var a=b`. */
  within: Pair | undefined;
}

/** What brackets, an XML element or an indented block hold. */
export interface Scope {
  key: string;
  parent: Scope | undefined;
  pairs: Pair[];
  /** What ends it: a bracket, `>` for an element, or "" for a dedent or the end of the text. */
  closer: string;
  /** Its strings have no keys of their own. */
  list: boolean;
  /** The column of its key, if a dedent ends it, else -1. */
  indent: number;
}

export function isClosed({ style }: Pair): boolean {
  return style === "quoted" || style === "query" || style === "element" || style === "block";
}

export function rootScope(): Scope {
  return { key: "", parent: undefined, pairs: [], closer: "", list: false, indent: -1 };
}
