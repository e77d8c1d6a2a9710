import { appendShifted, type Find, found, type Standing, type Verdict } from "./find";
import { hidesNothing } from "./looks";

/** A row of a table of patterns. */
export interface Shape extends Verdict {
  /** A cheap test that every match passes. */
  hint: RegExp;
  /** Global, and with the flag `d` if it has groups. The value is the first that took part, or else the whole match. */
  pattern: RegExp;
  /** Turns a match into what is to be removed. Without it the value goes everywhere. */
  refine?(find: Find, context: ShapeContext): readonly Find[];
}

export interface ShapeContext {
  text: string;
  standing: Standing;
  /** Looks into a decoded text. */
  inspect(text: string, standing: Standing): readonly Find[];
}

/** Tells which rows of a table, of at most 31, may match a text. */
export class Hints {
  private readonly any: RegExp[];

  constructor(private readonly shapes: readonly Shape[]) {
    if (shapes.length > 31) throw new RangeError("A set of hints is a 32-bit number.");
    this.any = ["", "i"].map((flags) => {
      const sources = shapes.filter(({ hint }) => hint.flags === flags).map(({ hint }) => hint.source);
      return new RegExp(sources.join("|"), flags);
    });
  }

  /** A bit for each row. */
  matching(text: string): number {
    if (!this.any.some((pattern) => pattern.test(text))) return 0;
    return this.shapes.reduce((bits, { hint }, index) => (hint.test(text) ? bits | (1 << index) : bits), 0);
  }
}

/** `skip` refuses a match by where it starts. */
export function matchShape(shape: Shape, context: ShapeContext, skip?: (at: number) => boolean): Find[] {
  const { pattern } = shape;
  const finds: Find[] = [];
  for (let at = 0; ; ) {
    // Refining may use the same pattern on another text.
    pattern.lastIndex = at;
    const match = pattern.exec(context.text);
    if (!match) return finds;
    at = pattern.lastIndex;
    if (skip?.(match.index)) continue;
    const group = Math.max(
      0,
      match.findIndex((text, index) => index > 0 && text !== undefined),
    );
    const find = found(shape, match[group], match.indices?.[group]?.[0] ?? match.index);
    const refined = shape.refine?.(find, context) ?? [find];
    if (refined.length > 0 && !hidesNothing(find.value)) appendShifted(finds, refined, 0);
  }
}
