import { type Passage, slice, splitLines } from "../../../source/passage";
import { type Line, withoutCarriageReturns } from "../line";
import type { Field } from "../record";
import { looksOverlong } from "../wraps";

export type Emit = (line: Line) => void;

export interface LineStage {
  add(line: Line): void;
  finish(): void;
}

/** One wrapper that was inferred for an input. It starts a stage that takes the wrapper off each line. */
export type Layer = (emit: Emit) => LineStage;

/** The layers as one stage, the outermost first. */
export function stackLayers(layers: readonly Layer[], emit: Emit): LineStage {
  return layers.reduceRight<LineStage>(
    (next, layer) => {
      const stage = layer((line) => next.add(line));
      return {
        add: (line) => stage.add(line),
        finish(): void {
          stage.finish();
          next.finish();
        },
      };
    },
    { add: emit, finish(): void {} },
  );
}

/** A layer that changes each line in place. */
export function eachLine(change: (line: Line) => void): Layer {
  return (emit) => ({
    add(line: Line): void {
      change(line);
      emit(line);
    },
    finish(): void {},
  });
}

const STAMP = /^\d{4}-\d\d-\d\d[T ][\d:.,]+ ?(?:Z|UTC|[+-][\d:]+)?$/;
const TIME_KEY = /time|date|stamp|^ts$|(?:_a|A)t$|^column/i;
const EPOCH = /^1\d{9}(?:\d{3}){0,3}(?:\.\d+)?$/;
const MOST_HELD_FIELDS = 1000;

/** Hands on the lines that the rows of an export hold. What else the rows say goes with the next of those lines. */
export class RowWriter {
  private fields: Field[] = [];
  private escaped = false;
  private row: Line | undefined;

  constructor(private readonly emit: Emit) {}

  startRow(row: Line): void {
    if (this.fields.length > MOST_HELD_FIELDS) this.finish();
    this.row = row;
    if (row.extra) this.fields.push(...row.extra);
  }

  /** Says that a value of this row had escapes, which a search of the input's bytes may not see through. */
  markEscaped(): void {
    this.escaped = true;
  }

  addField(key: string, value: Passage): void {
    const { text } = value;
    // A million times that all differ would each be judged as a value.
    if (text !== "" && !STAMP.test(text) && !(EPOCH.test(text) && TIME_KEY.test(key))) this.fields.push({ key, value });
  }

  /** Text of any number of lines. `first` is given if it began in an earlier row. */
  write(text: Passage, origin = "", first?: number): void {
    const { row, escaped } = this;
    if (!row) return;
    const whole = text.text.endsWith("\n") ? slice(text, 0, text.text.length - 1) : text;
    for (const passage of whole.text.includes("\n") ? splitLines(whole) : [whole]) {
      this.emit({
        ...row,
        passage: withoutCarriageReturns(passage),
        first: first ?? row.first,
        origin: row.origin + origin,
        extra: this.fields.length > 0 ? this.fields.splice(0) : undefined,
        rejoined: row.rejoined || escaped || first !== undefined,
        overlong: row.overlong || (first !== undefined && looksOverlong(passage.text)),
      });
    }
    this.escaped = false;
  }

  finish(): void {
    if (this.row && this.fields.length > 0) this.write(slice(this.row.passage, 0, 0));
  }
}
