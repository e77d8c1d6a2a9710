import type { Line } from "./line";
import { CONSOLE, PROGRESS, RULE, WIRE_START } from "./shapes";

// With `2>&1`, a headless line after a record is either the record's or the interface's. A provider's structured
// record settles that by its closing timestamp. For any other, the lines' shapes must.

const FIELD_BLOCK = /^ {2}[^\s=]+=$/;
const FIELD_BLOCK_REST = /^ {2}(?:\||$|[^\s=]+=$| [^\s=]+=)/;
const INDENTED_REMARK = /^(?: {4}The following problems| {6}- [.A-Z[]| {2}Use TF_LOG=TRACE| {2}-{4}$|\t)/;
const LEAVES_OPEN = /(?:^|[:{[(,=]|\d\d:\d\d:\d\d|={5}|-{5}|="[^"]{0,2000}|RESTY)\s{0,4}$/;
const DUMP_END = /^(?:-{53}|=+ End .* =+)$/;

/** How many of the headless lines after a record's first line, `opening`, belong to it. */
export function continuationLength(opening: string, lines: readonly Line[]): number {
  const first = lines[0].passage.text;
  if (FIELD_BLOCK.test(first) || FIELD_BLOCK.test(opening))
    return countWhile(lines, (text) => FIELD_BLOCK_REST.test(text));
  if (INDENTED_REMARK.test(first)) return countWhile(lines, (text) => /^(?: {2}|\t)/.test(text) && !isConsole(text));
  if (!LEAVES_OPEN.test(opening.slice(-2100)) && !startsDump(first) && !startsDump(opening)) return 0;

  let length = countWhile(lines, (text, index) => !isConsole(text) && !endsDump(lines[index - 1]));
  while (length > 0 && lines[length - 1].passage.text === "") length--;
  return length;
}

/** Terragrunt's own log level drops a record's first line, but lets its blocks of fields through. */
export function startsOrphanedFields(line: string, opening: string | undefined): boolean {
  return /^ {2}\w+[._][\w.]+=$/.test(line) && !(opening !== undefined && /:$|=/.test(opening));
}

function countWhile(lines: readonly Line[], belongs: (text: string, index: number) => boolean): number {
  const end = lines.findIndex((line, index) => !belongs(line.passage.text, index));
  return end < 0 ? lines.length : end;
}

function isConsole(text: string): boolean {
  return CONSOLE.test(text) || PROGRESS.test(text);
}

function startsDump(text: string): boolean {
  return (
    WIRE_START.test(text) || (RULE.test(text) && !/^-{72}$/.test(text)) || / HTTP\/\d\.\d(?: \d{3}|$)|^[{[]$/.test(text)
  );
}

function endsDump(line: Line | undefined): boolean {
  return line !== undefined && DUMP_END.test(line.passage.text);
}
