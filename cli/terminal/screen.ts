import { printable } from "../../lib/share/printable";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
const WIDEST = 120;
const NARROWEST = 50;

export type Style = keyof typeof CODES;

/** Text in a style. A plain string has none. */
export type Span = string | readonly [style: Style | undefined, text: string];

/** The one way for text to reach the terminal. It spells out control codes first, and only then adds its own. */
export class Screen {
  private readonly coloured: boolean;
  private readonly width: number;

  constructor(stream: { isTTY?: boolean; columns?: number }, env: Record<string, string | undefined>) {
    const forced = env.FORCE_COLOR === undefined ? undefined : !["0", "false"].includes(env.FORCE_COLOR);
    this.coloured = !env.NO_COLOR && (forced ?? (stream.isTTY === true && env.TERM !== "dumb"));
    this.width = Math.max(Math.min(stream.columns || WIDEST, WIDEST), NARROWEST);
  }

  line(indent: number, ...spans: Span[]): string {
    return `${" ".repeat(indent)}${spans.map((span) => this.paint(span)).join("")}\n`;
  }

  heading(text: string): string {
    return `\n${this.line(0, ["bold", text])}`;
  }

  /** Wrapped at spaces. Later lines stand under the text, clear of the label. */
  paragraph(indent: number, text: string, label: Span = ""): string {
    const hang = (typeof label === "string" ? label : label[1]).length;
    return wrap(text, this.width - indent - hang)
      .map((line, index) => (index === 0 ? this.line(indent, label, line) : this.line(indent + hang, line)))
      .join("");
  }

  private paint(span: Span): string {
    const [style, text] = typeof span === "string" ? [undefined, span] : span;
    const safe = printable(text).replaceAll("\n", "\\n");
    return style && this.coloured && safe !== "" ? `\u001b[${CODES[style]}m${safe}\u001b[0m` : safe;
  }
}

function wrap(text: string, width: number): string[] {
  const [first, ...words] = text.split(/[ \n]/);
  const lines = [first];
  for (const word of words) {
    const last = lines.length - 1;
    if (lines[last].length + word.length < width) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
