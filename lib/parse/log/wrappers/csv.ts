import { type Passage, replace, slice } from "../../../source/passage";
import { withoutColoursText } from "../../../text/colours";
import type { Line } from "../line";
import { OWN_REMARK } from "../shapes";
import { type Anchor, findAnchor } from "./anchors";
import { type Cell, type Cells, type Dialect, splitCells } from "./cells";
import { type Emit, type Layer, type LineStage, RowWriter } from "./layer";
import { isOriginKey } from "./units";

// A table in which one column holds a line of the log, or several.

interface Table extends Dialect {
  /** The one that holds the log. */
  column: number;
  columns: number;
  header: { line: number; labels: string[] } | undefined;
  /** The first cell of every row starts with a digit, which tells a row from a line inside a cell. */
  numbered: boolean;
}

interface SampleRow {
  line: number;
  cells: { text: string; quoted: boolean; anchors: Anchor[] }[];
}

const SEPARATORS = [",", ";", "\t"];
const LABEL = /^(?!#\d)[\p{L}@_#](?:[\p{L}\d@_. ()[\]/-]{0,58}[\p{L}\d_)\]])?$|^$/u;
const MARKDOWN_RULE = /^\|(?: ?:?-+:? ?\|)+$/;
const HEADER_WITHIN = 6;

export function inferCsv(sample: readonly Line[], anchors: readonly (Anchor | undefined)[]): Layer | undefined {
  const lines = sample.filter(({ passage: { text } }) => !text.startsWith(OWN_REMARK));
  // A Markdown table quotes nothing, so it is read as a prefix and a border.
  if (lines.slice(0, HEADER_WITHIN).some(({ passage }) => MARKDOWN_RULE.test(passage.text))) return undefined;
  for (const separator of separatorsIn(sample, anchors)) {
    const table = tableOf(lines, { separator, quotes: true }) ?? tableOf(lines, { separator, quotes: false });
    if (table) return (emit) => new CsvRows(table, emit);
  }
  return undefined;
}

/** What stands just before an anchor or its cell's quote, and the usual ones in case the log is the first column. */
function separatorsIn(sample: readonly Line[], anchors: readonly (Anchor | undefined)[]): Set<string> {
  const before = anchors.flatMap((anchor, index) => {
    const text = anchor?.at ? sample[index].passage.text.slice(0, anchor.at) : "";
    return /([^\p{L}\d": ]|[,;] |:(?="))"?$/u.exec(text)?.[1] ?? [];
  });
  const opening = sample.slice(0, HEADER_WITHIN).map(({ passage }) => passage.text);
  const isLabels = (separator: string): boolean =>
    opening.some((text) => text.includes(separator) && text.split(separator, 50).every((it) => LABEL.test(it)));
  const inHeader = opening.flatMap((text) => /^[\w@ ]+([^\w@ ".:/-])/.exec(text)?.[1] ?? []).filter(isLabels);
  return new Set([...inHeader, ...before, ...(anchors.some((it) => it?.at) ? [...SEPARATORS, "|"] : [])]);
}

function tableOf(lines: readonly Line[], dialect: Dialect): Table | undefined {
  const all = rowsOf(lines, dialect);
  if (!all) return undefined;
  const weights: number[] = [];
  for (const { cells } of all) {
    for (const [index, { anchors }] of cells.entries()) {
      weights[index] = anchors.reduce((sum, { kind }) => sum + (kind === "weak" ? 1 : 5), weights[index] ?? 0);
    }
  }
  const column = weights.reduce((best, weight, index) => (weight > weights[best] ? index : best), 0);
  if (!weights[column]) return undefined;

  const headerAt = headerIndex(all, column);
  const rows = all.slice(headerAt + 1);
  const counts = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  // A separator in an unquoted message adds cells, so it is the smallest usual count that tells.
  const columns = all[headerAt]?.cells.length ?? counts[Math.floor(counts.length / 10)];
  const exact = rows.filter(({ cells }) => cells.length === columns);
  if (columns <= column || exact.length < rows.length * (dialect.quotes ? 0.8 : 0.3)) return undefined;
  if (counts[Math.floor(counts.length / 5)] < columns) return undefined;

  const isQuoted = exact.some(({ cells }) => cells[column].quoted && (column > 0 || cells[column].anchors.length > 0));
  const isHeaded = headerAt >= 0 && (column > 0 || rows.length >= 2);
  // With no header, quotes or column after the log, a table is no more than a prefix.
  if (!isQuoted && !isHeaded && !(column > 0 && columns > column + 1 && rows.length >= 5)) return undefined;
  const header = all[headerAt] && { line: all[headerAt].line, labels: all[headerAt].cells.map(({ text }) => text) };
  const numbered = column > 0 && exact.every(({ cells }) => /^\d/.test(cells[0].text));
  return { ...dialect, column, columns, header, numbered };
}

/** Undefined if the quotes of many lines do not fit. */
function rowsOf(lines: readonly Line[], dialect: Dialect): SampleRow[] | undefined {
  const rows: SampleRow[] = [];
  let misfits = 0;
  let inside = false;
  for (const [index, { passage, first }] of lines.entries()) {
    const { text } = passage;
    inside &&= lines[index - 1].last + 1 >= first;
    if (text.trim() === "" && !inside) continue;
    const split: Cells | undefined = splitCells(text, dialect, inside);
    // A piece of the sample may start inside a cell.
    if (!split && (inside || !splitCells(text, dialect, true)) && ++misfits > lines.length / 50) return undefined;
    const cells = (split?.cells ?? []).map(({ from, to, quoted }) => {
      const own = text.slice(from, Math.min(to, from + 1000));
      const anchor = findAnchor(withoutColoursText(quoted ? own.replaceAll('""', '"') : own));
      return { text: own, quoted, anchors: anchor ? [anchor] : [] };
    });
    if (split && inside) {
      const row = rows[rows.length - 1].cells;
      row[row.length - 1].anchors.push(...cells[0].anchors);
      row.push(...cells.slice(1));
    } else if (split) rows.push({ line: first, cells });
    inside = split?.open ?? false;
  }
  return rows;
}

/** The first row that is no title, if it has only labels; else -1. */
function headerIndex(rows: readonly SampleRow[], column: number): number {
  const index = rows.findIndex(({ cells }) => cells.filter(({ text }) => text !== "").length > 1);
  return index >= 0 && index < HEADER_WITHIN && isHeader(rows[index], rows[index + 1], column) ? index : -1;
}

function isHeader({ cells }: SampleRow, next: SampleRow | undefined, column: number): boolean {
  if (cells.length < Math.max(column + 1, 2) || !next || next.cells[0].text === cells[0].text) return false;
  return cells[column].text !== "" && cells.every(({ text, anchors }) => LABEL.test(text) && anchors.length === 0);
}

class CsvRows implements LineStage {
  private readonly writer: RowWriter;
  /** The column of the cell that the last line left open. Reading may start anywhere, so at first it is unknown. */
  private open: number | "none" | "unknown" = "unknown";
  private origin = "";

  constructor(
    private readonly table: Table,
    emit: Emit,
  ) {
    this.writer = new RowWriter(emit);
  }

  add(line: Line): void {
    const { table, writer, open } = this;
    const { text } = line.passage;
    writer.startRow(line);
    if (text.startsWith(OWN_REMARK)) {
      this.open = "unknown";
      writer.write(line.passage);
      return;
    }
    if (line.first < (table.header?.line ?? 0)) {
      if (!this.isEmptyRow(text)) writer.write(line.passage);
      return;
    }
    const rest = typeof open === "number" ? splitCells(text, table, true) : undefined;
    const row = rest ? undefined : this.asRow(line);
    const guess = !row && open === "unknown" && table.quotes ? splitCells(text, table, true) : undefined;
    if (rest) this.addCells(line, rest, open as number, true);
    else if (row) this.addCells(line, row, 0, false);
    else if (guess) this.addCells(line, guess, table.column, true);
    else if (!this.isEmptyRow(text)) writer.write(line.passage);
    if (guess?.open) this.open = "unknown";
    else if (!rest && !row && !guess) this.open = "none";
  }

  finish(): void {
    this.writer.finish();
  }

  private isEmptyRow(text: string): boolean {
    return text.replaceAll(this.table.separator, "").trim() === "";
  }

  private asRow({ passage: { text }, first }: Line): Cells | undefined {
    const { table } = this;
    // Some exports quote a cell for its separators, and not for its quotes.
    const row =
      splitCells(text, table, false) ??
      (this.open === "none" ? splitCells(text, { ...table, quotes: false }, false) : undefined);
    if (!row || (!row.open && row.cells.length < table.columns)) return undefined;
    const isNumbered = /\d/.test(text[row.cells[0].from] ?? "");
    return this.open !== "unknown" || !table.numbered || isNumbered || first === table.header?.line ? row : undefined;
  }

  private addCells(line: Line, { cells, open }: Cells, firstColumn: number, continued: boolean): void {
    const { column, columns, header } = this.table;
    const at = line.first === header?.line ? -1 : column - firstColumn;
    const surplus = firstColumn + cells.length - columns;
    if (surplus > 0 && cells[at] && !cells[at].quoted) {
      cells.splice(at, surplus + 1, { ...cells[at], to: cells[at + surplus].to });
    }
    if (!continued) this.origin = "";
    for (const [index, cell] of cells.entries()) {
      if (index === at) continue;
      const label = line.first === header?.line ? undefined : header?.labels[firstColumn + index];
      const value = this.valueOf(line, cell);
      this.writer.addField(label || "column", value);
      if (index < at && isOriginKey(label ?? "")) this.origin += value.text;
    }
    this.open = open ? firstColumn + cells.length - 1 : "none";
    const log = cells[at];
    // A message that ends in a line feed leaves its closing quote on a line of its own.
    const isOnlyQuote = continued && at === 0 && log.from === log.to && (cells.length > 1 || !open);
    if (log && !isOnlyQuote) this.writer.write(this.valueOf(line, log), this.origin);
  }

  private valueOf({ passage }: Line, { from, to, quoted }: Cell): Passage {
    const written = slice(passage, from, to);
    const value = quoted ? replace(written, /""/g, () => '"') : written;
    if (value !== written) this.writer.markEscaped();
    return value;
  }
}
