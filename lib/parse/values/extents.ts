const BACKSLASH = 92;
/** A quote that was escaped four times has 15 backslashes before it. */
const MOST_BACKSLASHES = 15;

const STOPS = {
  line: /[\r\n]/g,
  tag: /</g,
  word: /\s/g,
  query: /[\s&"<>]|\\["nr]|'(?![\w%])/g,
  unencoded: /[!#^{}<>()]/g,
  json: /[\s,}\]]/g,
  assigned: /\s|;(?=\s|$|[\w ]{1,40}=)|,(?=[\w.-]{1,40}=)|\\n(?=[A-Za-z][\w.-]{3,60}=)|\\{0,7}["'](?=[\s,:)\]}]|$)/g,
  setting: /[;\r\n"]| [\w.-]{1,40}=/g,
  struct: /,? [\w./-]{1,80}:|[\]}](?=[\]})]{0,20}(?:[\s"']|[,:](?:\s|$)|$))|[\r\n]/g,
  remark: /[\r\n]| (?:#|[-=]>) /g,
  expression: /[\r\n]| (?:#|[-=]>) /g,
};

export type Stop = keyof typeof STOPS;

const AFTER_STRING = /[\s,:;=)\]}>/.&|\\?"']/;

export function backslashesBefore(text: string, at: number, floor = 0): number {
  let start = at;
  while (start > floor && text.charCodeAt(start - 1) === BACKSLASH) start--;
  return at - start;
}

/** In HCL, `"${file("a")}"` is one string. */
function isInInterpolation(text: string, open: number, quote: number): boolean {
  if (quote - open > 300 || !/\$\{[a-z]\w*\([^}]*$/.test(text.slice(open, quote))) return false;
  return /^[^\n{]*\}/.test(text.slice(quote, quote + 300));
}

/** Finds where values end. It is asked in rising order and remembers its answers, which keeps a scan linear. */
export class Extents {
  private readonly stops: Partial<Record<Stop, number>> = {};
  private readonly unclosedUntil: number[] = [];

  constructor(private readonly text: string) {}

  next(stop: Stop, from: number): number {
    const known = this.stops[stop];
    if (known !== undefined && known >= from) return known;
    const pattern = STOPS[stop];
    pattern.lastIndex = from;
    const found = pattern.exec(this.text)?.index ?? this.text.length;
    this.stops[stop] = found;
    return found;
  }

  /**
   * The quote on this line that closes the one at `open`, or -1. It is escaped as often as that one, and no word
   * follows it. With `patient`, a quote that a word follows is taken for content; without, as a sign of no string.
   */
  closingQuote(open: number, backslashes: number, patient: boolean): number {
    const { text } = this;
    const quote = text[open];
    const slot = backslashes * 2 + (quote === '"' ? 0 : 1);
    if (backslashes > MOST_BACKSLASHES || open < (this.unclosedUntil[slot] ?? 0)) return -1;
    const lineEnd = this.next("line", open);
    for (let at = text.indexOf(quote, open + 1); at >= 0 && at < lineEnd; at = text.indexOf(quote, at + 1)) {
      if (backslashesBefore(text, at, open + 1) % (2 * backslashes + 2) !== backslashes) continue;
      if (backslashes === 0 && isInInterpolation(text, open, at)) continue;
      if (at + 1 === lineEnd || AFTER_STRING.test(text[at + 1])) return at;
      if (!patient) return -1;
    }
    this.unclosedUntil[slot] = lineEnd;
    return -1;
  }

  /** The end of the lines from `from` on that stand further right than `indent`. */
  indentedEnd(from: number, indent: number): number {
    const margin = /[ \t]*(?:[+~-] +)?/y;
    let end = from;
    for (let start = from; start < this.text.length; ) {
      margin.lastIndex = start;
      margin.test(this.text);
      const lineEnd = this.next("line", start);
      if (margin.lastIndex < lineEnd) {
        if (margin.lastIndex - start <= indent) break;
        end = lineEnd;
      }
      start = lineEnd + 1;
    }
    return end;
  }

  /** The end of a heredoc's last line. One that is never closed ends with the lines that are indented under it. */
  heredocEnd(from: number, marker: string, indent: number): number {
    const closing = new RegExp(`^[ \\t│|]*${marker}\\b|<<-?${marker}\\r?$`, "gm");
    closing.lastIndex = from;
    const found = from < (this.unclosedUntil[HEREDOC_SLOT] ?? 0) ? null : closing.exec(this.text);
    if (found && !found[0].startsWith("<<")) return Math.max(from, found.index - 1);
    if (!found) this.unclosedUntil[HEREDOC_SLOT] = this.text.length;
    return this.indentedEnd(from, indent);
  }
}

const HEREDOC_SLOT = 2 * MOST_BACKSLASHES + 2;
