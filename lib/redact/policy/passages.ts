import { passageOf, type Slot } from "../../parse/values/slot";
import type { Passage, Span } from "../../source/passage";
import type { Range } from "../rewrite/spellings";

/** A slot's text. Few are ever asked for a position, so none is worked out before. */
export class SlotPassage implements Passage {
  readonly text: string;
  private located: Passage | undefined;

  constructor(
    private readonly slot: Slot,
    private readonly outer: Passage,
  ) {
    this.text = slot.text;
  }

  locate(from: number, to: number): Span[] {
    this.located ??= passageOf(this.slot, this.outer);
    return this.located.locate(from, to);
  }

  lineAt(offset: number): number {
    if (offset === 0) return this.outer.lineAt(this.slot.from);
    this.located ??= passageOf(this.slot, this.outer);
    return this.located.lineAt(offset);
  }
}

/** A text that has no columns of its own, such as what base64 spells. It is reported on the line of `at`. */
export function unplaced(text: string, at: Passage): Passage {
  return { text, locate: () => [], lineAt: () => at.lineAt(0) };
}

/** The text with `filler` in place of each character of these ranges, which must be in order. */
export function blanked(text: string, ranges: readonly Range[], filler: string): string {
  let result = "";
  for (const { from, to } of ranges) {
    if (to > result.length)
      result += text.slice(result.length, from) + filler.repeat(to - Math.max(from, result.length));
  }
  return result + text.slice(result.length);
}

/** The same positions, with a filler in place of these ranges. */
export function without(passage: Passage, ranges: readonly Range[], filler: string): Passage {
  if (ranges.length === 0) return passage;
  return {
    text: blanked(passage.text, ranges, filler),
    locate: (from, to) => passage.locate(from, to),
    lineAt: (offset) => passage.lineAt(offset),
  };
}
