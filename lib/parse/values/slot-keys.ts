import { BLOCK_LABEL, RESOURCE_TYPE } from "./slot";

const LONGEST_KEY = 120;
const KEY_CHARACTERS = new Uint8Array(128).map((_, code) => Number(/[\w.@%-]/.test(String.fromCharCode(code))));
/** These say little without the word before them, as in "API key" or "Request ID". */
const SECOND_WORD = /^(?:id|key|name|token|code|string|secret|password)$/i;
/** Two words that head a line as its label, where others, such as "invalid token", begin a sentence. */
const LABEL = / [A-Z]|^(?:[Aa]pi|API|[Cc]lient|[Aa]dmin|[Rr]oot|[Aa]ccess|[Ss]ecret|[Ss]hared|[Dd]atabase|DB|[Uu]ser) /;
const NUMERIC = /^[\d.T%@-]+$/;
const MARGIN = /^[\s│|<>*+~#-]*$/;
const BLOCK_HEAD = /([A-Za-z_][\w.-]*)(?: +"([^"]*)")?(?: +"[^"]*")? *$/;

export interface BareKey {
  name: string;
  from: number;
}

function isKeyCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code < 128 ? KEY_CHARACTERS[code] === 1 : /\p{L}/u.test(text[at]);
}

function wordStart(text: string, end: number): number {
  const floor = Math.max(0, end - LONGEST_KEY);
  let start = end;
  while (start > floor && isKeyCharacter(text, start - 1)) start--;
  return start;
}

/** The unquoted name before the `:` or `=` at `separator`. In `user[password]=` it is the inner one. */
export function keyBefore(text: string, separator: number): BareKey | undefined {
  let end = separator;
  while (text[end - 1] === " ") end--;
  const subscript = text[end - 1] === "]" && text[separator] === "=";
  if (subscript) end--;
  const from = wordStart(text, end);
  const name = text.slice(from, end);
  if (name === "" || (name === "arn" && text[end + 1] === "a") || (name.charCodeAt(0) < 65 && NUMERIC.test(name)))
    return undefined;
  if (subscript) return { name, from: wordStart(text, from - 1) };
  const spaced = text[separator] === ":" ? text[separator + 1] === " " : name === "ID" || name === "Id";
  if (!spaced || text[from - 1] !== " " || !SECOND_WORD.test(name) || !/[a-z]/i.test(text[from - 2] ?? ""))
    return { name, from };
  const first = wordStart(text, from - 1);
  const both = text.slice(first, end);
  return { name: both, from: LABEL.test(both) ? first : from };
}

/** Whether only indentation, a diff's sign or a transcript's mark stands before `at` on its line. */
export function startsLine(text: string, lineStart: number, at: number): boolean {
  return at === lineStart || (at - lineStart < 200 && MARGIN.test(text.slice(lineStart, at)));
}

/** What names the block that opens at `brace`: an HCL block's first label or its type, or a Go struct's type. */
export function blockName(text: string, lineStart: number, brace: number): string | undefined {
  if (text[brace - 1] !== " ") {
    const type = text.slice(wordStart(text, brace), brace);
    return type.includes(".") ? type : undefined;
  }
  if (brace - lineStart > 200) return undefined;
  const head = BLOCK_HEAD.exec(text.slice(lineStart, brace));
  return head?.[2] ?? head?.[1];
}

const LABELS: readonly [before: RegExp, key: string][] = [
  [/(?<=\b(?:resource|data|ephemeral) )\\*"[a-z][\w-]*\\*" \\*"/y, RESOURCE_TYPE],
  [/(?<=\b(?:variable|module|output|(?:resource|data|ephemeral) \\*"[\w-]+\\*") )/y, BLOCK_LABEL],
  [/(?<=\b(?:[Ww]orkspace|named|called) )/y, "name"],
  [/(?<=\(request )/y, "request id"],
];

/** What the words before a quoted string without a key say that it is, or "". */
export function labelKey(text: string, quote: number): string {
  if (text[quote - 1] !== " ") return "";
  const isBefore = ([before]: [RegExp, string]): boolean => {
    before.lastIndex = quote;
    return before.test(text);
  };
  return LABELS.find(isBefore)?.[1] ?? "";
}
