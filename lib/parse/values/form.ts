import { unescapeFormText } from "./escapes";
import { branch, leaf, type Tree } from "./tree";

const FIRST_KEY = /^[\w.%$@:[\]-]{1,200}=/;

/** A query string, without its "?", as an object of strings. A name without "=" has an empty value. */
export function decodeQuery(text: string): Tree {
  const children: Tree[] = [];
  let from = 0;
  for (const pair of text.split("&")) {
    const to = from + pair.length;
    const equals = pair.indexOf("=");
    const key = equals < 0 ? pair : pair.slice(0, equals);
    const value = pair.slice(key.length + 1);
    if (pair) children.push(leaf("string", unescapeFormText(key), unescapeFormText(value), to - value.length, to));
    from = to + 1;
  }
  return branch("object", "", children, 0, text.length);
}

/** Whether a body looks like a form: `key=value&…` with no white space inside. */
export function isForm(text: string): boolean {
  return FIRST_KEY.test(text) && !/\s/.test(text.trimEnd());
}

export function decodeForm(text: string): Tree | undefined {
  return isForm(text) ? decodeQuery(text.trimEnd()) : undefined;
}
