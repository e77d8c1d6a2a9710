import { lastAtMost } from "../base/sorted";

/** Columns `from` to `to` (exclusive, in UTF-16 units from 0) of one line of the input. */
export interface Span {
  line: number;
  from: number;
  to: number;
}

/** Text that remembers where it came from, through any amount of cutting, joining and unescaping. */
export interface Passage {
  readonly text: string;
  /** The input's characters behind `text.slice(from, to)`: several spans if that was cut or has several lines. */
  locate(from: number, to: number): Span[];
  lineAt(offset: number): number;
}

class LinePassage implements Passage {
  constructor(
    readonly text: string,
    private readonly line: number,
    private readonly column: number,
  ) {}

  locate(from: number, to: number): Span[] {
    return to > from ? [{ line: this.line, from: this.column + from, to: this.column + to }] : [];
  }

  lineAt(): number {
    return this.line;
  }
}

class SlicedPassage implements Passage {
  constructor(
    readonly text: string,
    private readonly parent: Passage,
    private readonly offset: number,
  ) {}

  locate(from: number, to: number): Span[] {
    return this.parent.locate(this.offset + from, this.offset + to);
  }

  lineAt(offset: number): number {
    return this.parent.lineAt(this.offset + offset);
  }
}

class JoinedPassage implements Passage {
  private starts: number[] | undefined;

  constructor(
    private readonly parts: readonly Passage[],
    private readonly separator: string,
    readonly text: string = parts.map((part) => part.text).join(separator),
  ) {}

  locate(from: number, to: number): Span[] {
    const starts = this.partStarts();
    const spans: Span[] = [];
    for (let index = lastAtMost(starts, from); index < this.parts.length && starts[index] < to; index++) {
      const part = this.parts[index];
      const end = Math.min(to - starts[index], part.text.length);
      for (const span of part.locate(Math.max(from - starts[index], 0), end)) spans.push(span);
    }
    return spans;
  }

  lineAt(offset: number): number {
    const starts = this.partStarts();
    const index = lastAtMost(starts, offset);
    return this.parts[index].lineAt(offset - starts[index]);
  }

  private partStarts(): number[] {
    let next = 0;
    this.starts ??= this.parts.map(({ text }) => {
      const start = next;
      next += text.length + this.separator.length;
      return start;
    });
    return this.starts;
  }
}

class StretchPassage implements Passage {
  private lines: Passage | undefined;

  constructor(
    readonly text: string,
    private readonly line: number,
    private readonly column: number,
  ) {}

  locate(from: number, to: number): Span[] {
    return this.byLine().locate(from, to);
  }

  lineAt(offset: number): number {
    return offset === 0 ? this.line : this.byLine().lineAt(offset);
  }

  private byLine(): Passage {
    const { text, line, column } = this;
    this.lines ??= new JoinedPassage(
      text.split("\n").map((own, index) => new LinePassage(own, line + index, index === 0 ? column : 0)),
      "\n",
      text,
    );
    return this.lines;
  }
}

/** Gives what stands in place of one match. It gets the match alone, so that it can be called again later. */
export type Replacer = (match: string) => string;

/** For each replacement, where it starts and ends in the new text and in the parent's. */
interface Replacements {
  starts: number[];
  ends: number[];
  parentStarts: number[];
  parentEnds: number[];
}

class ReplacedPassage implements Passage {
  // Built on demand: few passages are ever asked for a position.
  private known: Replacements | undefined;

  constructor(
    readonly text: string,
    private readonly parent: Passage,
    private readonly pattern: RegExp,
    private readonly replacer: Replacer,
  ) {}

  locate(from: number, to: number): Span[] {
    if (to <= from) return [];
    const { starts, ends, parentStarts, parentEnds } = this.replacements();
    const spans: Span[] = [];
    let start = this.parentOffset(from, "start");
    // What was dropped inside the range, such as a colour code or a chunk size, is no part of it.
    for (let index = lastAtMost(starts, from) + 1; index < starts.length && starts[index] < to; index++) {
      if (starts[index] < ends[index]) continue;
      for (const span of this.parent.locate(start, parentStarts[index])) spans.push(span);
      start = parentEnds[index];
    }
    return spans.concat(this.parent.locate(start, this.parentOffset(to - 1, "end")));
  }

  lineAt(offset: number): number {
    const { parent } = this;
    const first = parent.lineAt(0);
    // Most lie on one line, which spares going through their replacements.
    return first === parent.lineAt(parent.text.length - 1) ? first : parent.lineAt(this.parentOffset(offset, "start"));
  }

  /** Where the character at `offset` starts or ends in the parent. */
  private parentOffset(offset: number, edge: "start" | "end"): number {
    const { starts, ends, parentStarts, parentEnds } = this.replacements();
    const index = lastAtMost(starts, offset);
    if (offset < ends[index]) return edge === "start" ? parentStarts[index] : parentEnds[index];
    return parentEnds[index] + offset - ends[index] + (edge === "end" ? 1 : 0);
  }

  private replacements(): Replacements {
    if (this.known) return this.known;
    const known: Replacements = { starts: [0], ends: [0], parentStarts: [0], parentEnds: [0] };
    let shift = 0;
    for (const { 0: match, index } of this.parent.text.matchAll(this.pattern)) {
      const replacement = this.replacer(match);
      if (replacement === match) continue;
      const { length } = replacement;
      known.starts.push(index + shift);
      known.ends.push(index + shift + length);
      known.parentStarts.push(index);
      known.parentEnds.push(index + match.length);
      shift += length - match.length;
    }
    this.known = known;
    return known;
  }
}

/** Text that stands as it is on one line of the input. */
export function linePassage(text: string, line: number, column = 0): Passage {
  return new LinePassage(text, line, column);
}

/** Text that stands as it is on successive lines of the input. */
export function stretchPassage(text: string, line: number, column: number): Passage {
  return new StretchPassage(text, line, column);
}

export function slice(passage: Passage, from: number, to: number = passage.text.length): Passage {
  if (from === 0 && to === passage.text.length) return passage;
  return new SlicedPassage(passage.text.slice(from, to), passage, from);
}

/** The separator stands for nothing in the input. There must be at least one part. */
export function join(parts: readonly Passage[], separator: string): Passage {
  return parts.length === 1 ? parts[0] : new JoinedPassage(parts, separator);
}

/**
 * Replaces each match of a global pattern: the one way to undo escapes or drop noise.
 * Pass `result` when a native function such as `JSON.parse` has given the same text faster.
 */
export function replace(passage: Passage, pattern: RegExp, replacer: Replacer, result?: string): Passage {
  const text = result ?? passage.text.replace(pattern, replacer);
  return text === passage.text ? passage : new ReplacedPassage(text, passage, pattern, replacer);
}

const nothing = (): string => "";

/** Leaves out each match of a global pattern. */
export function drop(passage: Passage, pattern: RegExp): Passage {
  return replace(passage, pattern, nothing, passage.text.replace(pattern, ""));
}

export function splitLines(passage: Passage): Passage[] {
  let from = 0;
  return passage.text.split("\n").map((text) => {
    const line = new SlicedPassage(text, passage, from);
    from += text.length + 1;
    return line;
  });
}
