import { withWrapMarks } from "../../parse/log/wrap-marks";
import type { RawSource, RedactedSource } from "../../source/source";
import { decode } from "../../text/bytes";
import { keptEdits } from "./kept-edits";
import type { Lines } from "./placed";
import type { Replacements } from "./replacements";
import { applyEdits, rewriteText } from "./splice";

export function linesOf({ firstLines }: RawSource, input: number, block: number): Lines {
  return { input, firstLine: firstLines[block], endLine: firstLines[block + 1] };
}

/** The redacted log. It keeps no copy, only edits: a block is rewritten when it is asked for. */
class View implements RedactedSource {
  readonly side = "redacted";
  readonly lineCount: number;
  readonly firstLines: ArrayLike<number>;
  readonly name: string;
  /** Readers of a few lines at a time ask for the same block again and again. */
  private last = { block: -1, text: "" };

  constructor(
    private readonly raw: RawSource,
    private readonly input: number,
    private readonly replacements: Replacements,
  ) {
    this.lineCount = raw.lineCount;
    this.firstLines = raw.firstLines;
    this.name = rewriteText(replacements, raw.name);
  }

  bytes(block: number): Uint8Array {
    const { raw, replacements } = this;
    const original = raw.bytes(block);
    const edits = keptEdits(replacements).of(original, linesOf(raw, this.input, block));
    const rewritten = edits.length > 0 ? applyEdits(replacements, original, edits) : original;
    return withWrapMarks(raw, original, rewritten);
  }

  text(block: number): string {
    if (this.last.block !== block) this.last = { block, text: decode(this.bytes(block)) };
    return this.last.text;
  }
}

export function redactedSource(raw: RawSource, input: number, replacements: Replacements): RedactedSource {
  return new View(raw, input, replacements);
}

export function redactedSources(raw: readonly RawSource[], replacements: Replacements): RedactedSource[] {
  return raw.map((source, input) => redactedSource(source, input, replacements));
}
