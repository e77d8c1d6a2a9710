// An issue is Markdown, and its markup tells what the reporter pasted from what they wrote.

const QUOTE = /^ {0,3}(?:> ?)+/;
const FENCE = /^\s*(?:`{3,}|~{3,})(?!.*```)\s*([\w+-]*)\s*(.*)/;
const PRE = /^\s*(?:<\/(?:code|pre)>)+(?:<\/details>)?\s*$|<pre>(?:<code>)?\s*$/;
const HEADING =
  /^\s*(?:#{1,6} +(.*?)[ #]*|(?:\*\*|__)([^*_]+)(?:\*\*|__):?|<summary>(.*)<\/summary>|([^.:]{1,60}):)\s*$/;
const LONGEST_HEADING = 200;

/** One console line, and where it stands. */
export interface MarkedLine {
  /** Without the marks of a quotation. */
  text: string;
  number: number;
  quoted: boolean;
  /** It opens or closes a fence. */
  isFence: boolean;
  /** Inside a fence: its language, or "". */
  fence: string | undefined;
  /** The words of a heading, a bold line or a short line that ends in a colon, if it is one. */
  heading: string | undefined;
}

/** Follows the fences of one unit's console lines. */
export class Markup {
  private fence: string | undefined;

  read(line: string, number: number): MarkedLine {
    const text = line.includes(">") ? line.replace(QUOTE, "") : line;
    const mark = FENCE.exec(text);
    const isOpen = this.fence !== undefined;
    const isTag = text.includes("pre>") && PRE.test(text) && text.includes("</pre>") === isOpen;
    const isFence = mark !== null || isTag || (isOpen && text.endsWith("```"));
    if (isFence) this.fence = isOpen ? undefined : mark && !mark[2] ? mark[1].toLowerCase() : "";
    const { fence } = this;
    const words = fence === undefined && text.length < LONGEST_HEADING ? HEADING.exec(text) : null;
    return { text, number, quoted: text !== line, isFence, fence, heading: words?.slice(1).find(Boolean) };
  }
}
