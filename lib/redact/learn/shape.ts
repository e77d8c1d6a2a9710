import { type Find, found, type Standing, type Verdict } from "./find";
import { hidesNothing } from "./looks";

/** A row of a table of patterns. */
export interface Shape extends Verdict {
  /** A cheap test that every match passes. */
  hint: RegExp;
  /** With the flags `d` and `g`. The value is the first group that took part, or else the whole match. */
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

/** One pattern that tells whether any row's hint matches. */
export function anyHint(shapes: readonly Shape[]): RegExp {
  return new RegExp(shapes.map(({ hint }) => hint.source).join("|"), "i");
}

/** `skip` refuses a match by where it starts. */
export function matchShape(shape: Shape, context: ShapeContext, skip?: (at: number) => boolean): Find[] {
  const finds: Find[] = [];
  for (const match of context.text.matchAll(shape.pattern)) {
    if (skip?.(match.index)) continue;
    const group = Math.max(
      0,
      match.findIndex((text, index) => index > 0 && text !== undefined),
    );
    if (hidesNothing(match[group])) continue;
    const find = found(shape, match[group], match.indices?.[group]?.[0] ?? match.index);
    for (const refined of shape.refine?.(find, context) ?? [find]) finds.push(refined);
  }
  return finds;
}
