import { type Passage, slice } from "../../../source/passage";
import { withoutColoursText } from "../../../text/colours";
import { unescapeGo } from "../../values/escapes";
import type { Line } from "../line";
import type { Field } from "../record";
import { findAnchor } from "./anchors";
import { type Emit, type Layer, type LineStage, RowWriter } from "./layer";

// Lines of `key=value` pairs, as logrus and slog write them, in which one key holds a line of the log.

interface Pair extends Field {
  escaped: boolean;
}

const PAIR = /([\w@.-]{1,100})=(?:(")[^"\\]*(?:\\.[^"\\]*)*"|[^\s"]*)(?: +|$)/y;
/** Terragrunt's says more, and has a reader of its own. */
const TERRAGRUNT = /^time=\S+ level=(?:std(?:out|err) |\w+ (?:prefix=|tf-path=|binary=|msg="?TF_LOG: ))/;

export function inferLogfmt(sample: readonly Line[]): Layer | undefined {
  const lines = sample.map(({ passage }) => passage).filter(({ text }) => text.trim() !== "");
  if (lines.some(({ text }) => TERRAGRUNT.test(text))) return undefined;
  const anchors = new Map<string, number>();
  let rows = 0;
  for (const line of lines) {
    const pairs = pairsOf(line) ?? [];
    rows += Number(pairs.length > 0);
    for (const { key, value } of pairs) {
      if (findAnchor(withoutColoursText(value.text.slice(0, 1000)))) anchors.set(key, (anchors.get(key) ?? 0) + 1);
    }
  }
  const [likeliest] = [...anchors].sort(([, a], [, b]) => b - a);
  return likeliest && rows * 2 > lines.length ? (emit) => new LogfmtRows(likeliest[0], emit) : undefined;
}

/** Undefined unless the line is nothing but pairs. */
function pairsOf(line: Passage): Pair[] | undefined {
  const { text } = line;
  const pairs: Pair[] = [];
  for (PAIR.lastIndex = 0; PAIR.lastIndex < text.length; ) {
    const match = PAIR.exec(text);
    if (!match) return undefined;
    const { 0: pair, 1: key, 2: quote = "", index } = match;
    const written = slice(line, index + key.length + 1 + quote.length, index + pair.trimEnd().length - quote.length);
    const value = quote ? unescapeGo(written) : written;
    pairs.push({ key, value, escaped: value !== written });
  }
  return pairs;
}

class LogfmtRows implements LineStage {
  private readonly writer: RowWriter;

  constructor(
    private readonly logKey: string,
    emit: Emit,
  ) {
    this.writer = new RowWriter(emit);
  }

  add(line: Line): void {
    const { writer } = this;
    const pairs = pairsOf(line.passage) ?? [];
    const log = pairs.find(({ key }) => key === this.logKey);
    writer.startRow(line);
    for (const pair of log ? pairs : []) {
      if (pair.escaped) writer.markEscaped();
      if (pair !== log) writer.addField(pair.key, pair.value);
    }
    writer.write(log?.value ?? line.passage);
  }

  finish(): void {
    this.writer.finish();
  }
}
