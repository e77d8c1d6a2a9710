import { branch, leaf, type Tree } from "./tree";

const HEADER_LINE = /([A-Za-z][\w.-]{0,99}):[ \t]*([^\r\n]*)\r*(?:\n|$)/y;

/**
 * The `Name: value` lines that start at `from`, as an object of strings with the names as written.
 * Its `to` is the start of the first line that is no header: in a wire dump, the empty line before the body.
 */
export function decodeHeaders(text: string, from = 0): Tree {
  const children: Tree[] = [];
  let at = from;
  HEADER_LINE.lastIndex = at;
  for (let match = HEADER_LINE.exec(text); match; match = HEADER_LINE.exec(text)) {
    const [line, name, rest] = match;
    const value = rest.trimEnd();
    const start = at + line.indexOf(value, name.length + 1);
    children.push(leaf("string", name, value, start, start + value.length));
    at += line.length;
  }
  return branch("object", "", children, from, at);
}

const SOME_HEADER_LINES = /(?:[A-Za-z][\w.-]{0,99}:[^\r\n]*\r*(?:\n|$)){1,64}/y;

/** The `to` of `decodeHeaders`, without the tree. */
export function skipHeaders(text: string, from: number): number {
  let end = from;
  for (SOME_HEADER_LINES.lastIndex = from; SOME_HEADER_LINES.test(text); ) end = SOME_HEADER_LINES.lastIndex;
  return end;
}
