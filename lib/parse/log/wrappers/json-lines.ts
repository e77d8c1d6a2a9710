import { join, type Passage, slice } from "../../../source/passage";
import { withoutColoursText } from "../../../text/colours";
import { unescapeJson } from "../../values/escapes";
import { readJson } from "../../values/json";
import type { Tree } from "../../values/tree";
import type { Line } from "../line";
import { findAnchor } from "./anchors";
import { type Emit, type Layer, type LineStage, RowWriter } from "./layer";
import { isOriginKey } from "./units";

// A log store's export: JSON in which one field of each object holds a line of the log, or several.

/** The keys that lead to a value. Lists are passed through. */
type Path = readonly string[];

interface Export {
  /** Of the fields that hold the log, the likeliest first. */
  paths: Path[];
  /** A text with no line feed at its end goes on in the next row, as where Docker cuts at 16 KiB. */
  endsLines: boolean;
}

const DEEPEST = 6;
const MOST_PIECES = 4096;
const ROW_START = /^\s*(?:"([^"\\]{1,200})"\s*:\s*|(?=[[{"]))/;
const PUNCTUATION = /^[\s,[\]{}]*$/;
/** Terraform's own JSON, and Terragrunt's, have readers that make more of them. */
const OWN_FORMAT =
  /(?:^\s*|^\{|,)"(?:@level|format_version)":|^\{"time":.*(?:"level":"std(?:out|err)"|"(?:prefix|working-dir)":|"TF_LOG: )/;

export function inferJsonLines(sample: readonly Line[]): Layer | undefined {
  const texts = sample.map(({ passage }) => passage.text).filter((text) => text.trim() !== "");
  const rowLike = texts.filter((text) => ROW_START.test(text) || PUNCTUATION.test(text));
  if (rowLike.length * 2 < texts.length) return undefined;

  const found = new Map<string, { path: Path; values: string[] }>();
  for (const text of rowLike) {
    const row = readRow(text);
    if (!row || (OWN_FORMAT.test(text) && !row.children.some(isJsonRecord))) {
      if (row && !text.trimStart().startsWith("{")) return undefined;
      continue;
    }
    for (const [path, node] of textsIn(row, row.key ? [row.key] : [])) {
      const field = found.get(path.join("\n")) ?? { path, values: [] };
      found.set(path.join("\n"), field);
      field.values.push(node.kind === "string" ? node.text : text.slice(node.from, node.to));
    }
  }
  // Ansible lists a command's lines so. Without the commas they are one column of CSV.
  const isList = rowLike.filter((text) => /^\s+".*",$/.test(text)).length * 3 >= texts.length;
  const ranked = Array.from(found.values(), (field) => ({ ...field, weight: weightOf(field.path, field.values) }))
    .filter(({ path, weight }) => weight >= 1 && (path.length > 0 || isList))
    .sort((a, b) => b.weight - a.weight);
  if (ranked.length === 0) return undefined;
  const { values } = ranked[0];
  const endsLines = values.filter((value) => value.endsWith("\n")).length * 2 > values.length;
  const paths = ranked.map(({ path }) => path);
  return (emit) => new JsonLines({ paths, endsLines }, emit);
}

/** One error in a field may be an API's answer, so that alone weighs too little. */
function weightOf(path: Path, values: readonly string[]): number {
  const lines = values.flatMap((value) => value.split("\n", 200));
  const anchors = lines.flatMap((line) => findAnchor(withoutColoursText(line)) ?? []);
  const sure = anchors.filter(({ kind }) => kind !== "weak").length;
  return sure > 0 ? sure + 1 : Number(values.length >= 3 && (anchors.length > 0 || path.at(-1) === "log"));
}

/** A whole object, or one line of a document that is spread over many. */
function readRow(text: string): Tree | undefined {
  const start = ROW_START.exec(text);
  const reading = start && readJson(text, start[0].length);
  if (!reading || reading.state === "broken" || !PUNCTUATION.test(text.slice(reading.end))) return undefined;
  return start[1] ? { ...reading.tree, key: start[1] } : reading.tree;
}

/** A store may have parsed a line of `TF_LOG=JSON` into an object. */
function isJsonRecord({ kind, children }: Tree): boolean {
  return kind === "object" && children.some(({ key }) => key === "@level");
}

function* textsIn(node: Tree, path: Path): Generator<[Path, Tree]> {
  if (node.kind === "string" || isJsonRecord(node)) yield [path, node];
  else if (path.length < DEEPEST) {
    for (const child of node.children) yield* textsIn(child, node.kind === "array" ? path : [...path, child.key]);
  }
}

class JsonLines implements LineStage {
  private readonly writer: RowWriter;
  /** The pieces of a line that has not ended yet. */
  private unended: { pieces: Passage[]; first: number; origin: string; stream: string | undefined } | undefined;

  constructor(
    private readonly format: Export,
    emit: Emit,
  ) {
    this.writer = new RowWriter(emit);
  }

  add(line: Line): void {
    const { passage } = line;
    const row = readRow(passage.text);
    if (!row) {
      const isPunctuation = PUNCTUATION.test(passage.text);
      if (!isPunctuation) this.endLine();
      this.writer.startRow(line);
      if (!isPunctuation) this.writer.write(passage);
      return;
    }
    const stream = row.children.find(({ key }) => key === "stream")?.text;
    if (stream !== this.unended?.stream) this.endLine();
    this.writer.startRow(line);

    const texts = [...textsIn(row, row.key ? [row.key] : [])];
    const isAt = (wanted: Path) => (path: Path) =>
      path.length === wanted.length && path.every((key, index) => key === wanted[index]);
    const isLog = this.format.paths.map(isAt).find((test) => texts.some(([path]) => test(path)));
    const logs = texts.filter(([path]) => isLog?.(path)).map(([, node]) => node);
    const origins = texts.filter(([path]) => !isLog?.(path) && isOriginKey(path.at(-1) ?? ""));
    const origin = logs.length === 1 ? origins.map(([, { text }]) => text).join(" ") : "";
    this.addOtherFields(passage, row, new Set(logs), true);
    for (const node of logs) this.addText(this.valueOf(passage, node), line.first, origin, stream);
  }

  finish(): void {
    this.endLine();
    this.writer.finish();
  }

  private addOtherFields(row: Passage, node: Tree, logs: ReadonlySet<Tree>, isRoot = false): void {
    if (logs.has(node)) return;
    const holdsLog = (it: Tree): boolean => logs.has(it) || it.children.some(holdsLog);
    if (node.children.length > 0 && ((isRoot && node.key === "") || holdsLog(node))) {
      for (const child of node.children) this.addOtherFields(row, child, logs);
    } else if (node.children.length > 0 || (node.kind !== "object" && node.kind !== "array")) {
      this.writer.addField(node.key, this.valueOf(row, node));
    }
  }

  private valueOf(row: Passage, { kind, from, to }: Tree): Passage {
    const written = slice(row, from, to);
    if (kind !== "string") return written;
    if (/\\(?!n$)/.test(written.text)) this.writer.markEscaped();
    return unescapeJson(written);
  }

  private addText(text: Passage, first: number, origin: string, stream: string | undefined): void {
    const ends = !this.format.endsLines || text.text.endsWith("\n");
    if (ends && !this.unended) {
      this.writer.write(text, origin);
      return;
    }
    this.unended ??= { pieces: [], first, origin, stream };
    if (this.unended.pieces.push(text) >= MOST_PIECES || ends) this.endLine();
  }

  private endLine(): void {
    if (!this.unended) return;
    const { pieces, origin, first } = this.unended;
    this.unended = undefined;
    this.writer.write(join(pieces, ""), origin, first);
  }
}
