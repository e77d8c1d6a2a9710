import { backslashesBefore } from "../values/extents";

// Finding where things end, without building anything.

const JSON_MARK = /[{}[\]"]/g;

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The offset after the object or array that starts at `from`, or -1 if it does not end. */
export function endOfJson(text: string, from: number): number {
  let depth = 0;
  JSON_MARK.lastIndex = from;
  while (JSON_MARK.test(text)) {
    const mark = text[JSON_MARK.lastIndex - 1];
    if (mark === '"') JSON_MARK.lastIndex = endOfString(text, JSON_MARK.lastIndex) + 1;
    else if (mark === "{" || mark === "[") depth++;
    else if (--depth === 0) return JSON_MARK.lastIndex;
  }
  return -1;
}

/** The offset of the first quote from `from` on that no backslash escapes, or the text's end. */
export function endOfString(text: string, from: number): number {
  for (let at = text.indexOf('"', from); at >= 0; at = text.indexOf('"', at + 1)) {
    if (backslashesBefore(text, at) % 2 === 0) return at;
  }
  return text.length;
}

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= 0x20) at++;
  return at;
}

export function startsJson(text: string, at: number): boolean {
  return text[at] === "{" || (text[at] === "[" && /^\[\s*(?:["{[\]]|[-\d.]+\s*[,\]])/.test(text.slice(at, at + 40)));
}
