import { isResourceAddress } from "../../parse/plan/address";
import { detach } from "../../source/source";
import type { MarkedLine } from "../progress/markup";
import { type Mention, splitSummary, unbundle } from "./diagnostics";

// The box also comes as it looks in the Windows code pages, and as a bar that someone typed.
const BAR = /^\s*(?:│|Γöé|â”‚|\|) ?/;
const BOX_EDGE = /^\s*(?:[╷╵]|Γò[╖╡]|â•[·µ])\s*$/;
/** Backticks that a reporter put right before a diagnostic. */
const OPENING_MARKS = /^\s*`+(?=\s*(?:[│╷]|Error: ))/;
/** A box whose line ends were lost, as in a form's field of one line. */
const FLATTENED_BOX = /│ (?:Error|Warning): [^│]+│/;
const HEADING = /^(\s*)(?:Error: )?(Error|Warning): +(\S.*)/;
const OLD_HEADING = /^Error (?:applying plan|refreshing state|running plan|locking state|loading state):/;
/** What cannot be part of a diagnostic that has no box. */
const OTHER_TEXT =
  /^\s*(?:```|~~~|\{(?:code|noformat)\}|#{1,6} |<\/?details|\$ |--- (?:FAIL|PASS)|=== [A-Z]|##\[|Stack trace from|panic: |Releasing state lock|(?:Terraform|OpenTofu) (?:used|will perform|planned)|Plan: \d|─{20})/;
const REQUEST_LINE = /^[A-Z]{3,7} \S+ HTTP\/\d/;
const WITH = /^\s*with (\S.*),$/;
const SOURCE = /^\s*on \S.* line \d+(?:, in (resource|data) "([^"]+)" "([^"]+)")?.*:$/;
const SNIPPET = /^\s*(?:\d+:(?: |$)|[├│]|\(source code not available\))/;
/** Starts a line of its own however short the line before it is. */
const OWN_LINE = /^(?:\s|[-*{}[\]]|[A-Z][A-Za-z ]{1,20}:(?:\s|$))/;

const MAX_LINES = 200;
/** Text in a plan is indented at least this far, and may be anything. */
const PLAN_TEXT_INDENT = 8;

interface Open {
  severity: Mention["severity"];
  summary: string;
  boxed: boolean;
  indent: number;
  lines: string[];
  first: number;
  last: number;
}

/** Reads `Error:` and `Warning:` blocks from console lines, with or without their box. */
export class PrintedDiagnostics {
  /** An acceptance test indents all that Terraform printed. */
  inTest = false;
  private open: Open | undefined;
  /** The open one stands in a quotation, or in backticks that began on its first line. */
  private quoted = false;
  private inCode = false;

  constructor(
    private readonly input: number,
    private readonly found: (mention: Mention) => void,
  ) {}

  /** Tells whether the line belongs to a diagnostic. */
  add(line: MarkedLine): boolean {
    if (!this.open && !/Error|Warning|[╷╵ò•]/.test(line.text)) return false;
    const start = this.open ? -1 : line.text.search(FLATTENED_BOX);
    if (start < 0) return this.addLine(line);
    const box = line.text.slice(start).replace(/`+\s*$/, "");
    for (const text of box.split(/\s*(?=[│╷╵])/)) this.addLine({ ...line, text });
    this.close();
    return true;
  }

  private addLine({ text: whole, number, quoted }: MarkedLine): boolean {
    // Marks that begin inside a diagnostic are those of a transcript that it quotes.
    if (this.quoted && !quoted) this.close();
    if (!this.open) this.quoted = quoted;
    const opened = whole.replace(OPENING_MARKS, "");
    this.inCode ||= opened !== whole;
    const closes = this.inCode && /`\s*$/.test(opened);
    const belongs = this.addBare(closes ? opened.replace(/`+\s*$/, "") : opened, number);
    if (closes) this.close();
    this.inCode &&= !closes && belongs;
    return belongs;
  }

  private addBare(line: string, number: number): boolean {
    if (BOX_EDGE.test(line)) {
      this.close();
      return true;
    }
    const text = line.replace(BAR, "");
    const boxed = text !== line;
    if (this.open?.boxed && !boxed) {
      if (text.trim() === "") return false;
      this.close();
    }
    if (this.begin(text, boxed, number)) return true;
    const isDump =
      this.open?.lines.at(-1) === "" && REQUEST_LINE.test(text) && !/(?::|Diagnostics)$/.test(this.open.summary);
    if (this.open && !boxed && (isDump || OTHER_TEXT.test(text))) this.close();
    return this.extend(text, number);
  }

  /** Something else was written. A box shows by itself where it goes on. */
  interrupt(): void {
    if (!this.open?.boxed) this.close();
  }

  close(): void {
    if (!this.open) return;
    const { severity, summary, lines, first, last } = this.open;
    this.open = undefined;
    const place: Mention["place"] = { input: this.input, lines: [first, last] };
    for (const mention of printedMentions(severity, summary, lines, place)) this.found(mention);
  }

  private begin(text: string, boxed: boolean, number: number): boolean {
    const heading = HEADING.exec(OLD_HEADING.test(text) ? `Error: ${text}` : text);
    if (!heading) return false;
    const indent = heading[1].length;
    if (indent >= PLAN_TEXT_INDENT && !this.inTest) return false;
    if (this.open && (indent > this.open.indent || this.quotes(heading[3]))) return false;
    this.close();
    const severity = heading[2] === "Error" ? "error" : "warning";
    this.open = { severity, summary: heading[3], boxed, indent, lines: [], first: number, last: number };
    return true;
  }

  /** A detail often quotes its cause as `Error: …`. A new diagnostic follows an empty line, or has a box of its own. */
  private quotes(summary: string): boolean {
    const { boxed = false, lines = [] } = this.open ?? {};
    if (boxed) return !/^[A-Z]/.test(summary) || lines.at(-1)?.trim() !== "" || !SNIPPET.test(lines.at(-2) ?? "");
    return lines.length > 0 && lines.at(-1)?.trim() !== "";
  }

  private extend(text: string, number: number): boolean {
    const { open } = this;
    if (!open) return false;
    open.lines.push(text.slice(0, open.indent).trim() === "" ? text.slice(open.indent) : text);
    if (text.trim() !== "") open.last = number;
    if (open.lines.length === MAX_LINES) this.close();
    return true;
  }
}

/** What the lines of one printed diagnostic tell. Without a `summary`, its first line of prose is that. */
export function printedMentions(
  severity: Mention["severity"],
  summary: string | undefined,
  lines: string[],
  place: Mention["place"],
): Mention[] {
  const { prose, ...subject } = withoutSource(lines);
  const head = summary ?? prose.splice(0, prose.findIndex(Boolean) + 1).at(-1);
  return head ? unbundle({ teller: "console", severity, ...splitSummary(head, unwrap(prose)), ...subject, place }) : [];
}

/** Whether it is one of the lines by which a diagnostic points at the configuration. */
export function isSourceLine(line: string): boolean {
  const named = WITH.exec(line.trimEnd())?.[1];
  return named ? isResourceAddress(named) : SNIPPET.test(line) || (line.length < 1000 && SOURCE.test(line.trimEnd()));
}

/** Takes out the lines that point at the configuration, and keeps what they say of the resource. */
function withoutSource(lines: string[]): Pick<Mention, "address" | "block"> & { prose: string[] } {
  const prose: string[] = [];
  let address: string | undefined;
  let block: string | undefined;
  let inSnippet = false;
  for (const line of lines.map((it) => it.trimEnd())) {
    const named = WITH.exec(line)?.[1];
    const source = line.length < 1000 && SOURCE.exec(line);
    if (named && (isResourceAddress(named) || named.includes("provider["))) {
      if (isResourceAddress(named)) address ??= detach(named);
    } else if (source) {
      if (source[1]) block ??= `${source[1] === "data" ? "data." : ""}${source[2]}.${source[3]}`;
      inSnippet = true;
    } else if (!inSnippet || !SNIPPET.test(line)) {
      inSnippet = false;
      prose.push(line);
    }
  }
  return { address, block, prose };
}

function unwrap(lines: string[]): string {
  return lines
    .map((line, index) => (line && lines[index - 1] && !OWN_LINE.test(line) ? ` ${line}` : `\n${line}`))
    .join("")
    .replace(/\n{3,}/g, "\n\n");
}
