import { counted } from "../text/format";

/** The start of a text, cut at a line's end where that loses little, with a note of how much is missing. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const lineEnd = text.lastIndexOf("\n", limit);
  const end = lineEnd > limit * 0.8 ? lineEnd : limit - (isLowSurrogate(text.charCodeAt(limit)) ? 1 : 0);
  return `${text.slice(0, end)}${end === lineEnd ? "\n" : " "}[… ${counted(text.length - end, "more character")}]`;
}

function isLowSurrogate(code: number): boolean {
  return code >= 0xdc00 && code <= 0xdfff;
}
