import { traitsOf } from "../../parse/log/traits";
import { wrapMarker } from "../../parse/log/wrap-marks";
import type { RawSource, RedactedSource } from "../../source/source";
import { decode, encode, NEWLINE } from "../../text/bytes";
import { findEdits } from "./edits";
import type { Lines } from "./placed";
import type { Replacements } from "./replacements";
import { applyEdits, rewriteText } from "./splice";

/** Well below the length at which a provider's lines are cut. */
const LONG_LINE = 30_000;

export function linesOf({ firstLines }: RawSource, input: number, block: number): Lines {
  return { input, firstLine: firstLines[block], endLine: firstLines[block + 1] };
}

/** The redacted log. It keeps no copy: a block is rewritten when it is asked for. */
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
    const edits = findEdits(replacements, original, linesOf(raw, this.input, block));
    const { wrapped } = traitsOf(raw);
    if (edits.length === 0 && !wrapped) return original;
    const rewritten = applyEdits(replacements, original, edits);
    const mayNeedMarks = wrapped || hasLongLine(original) || hasLongLine(rewritten);
    return mayNeedMarks ? encode(wrapMarker(raw)(decode(original), decode(rewritten))) : rewritten;
  }

  text(block: number): string {
    if (this.last.block !== block) this.last = { block, text: decode(this.bytes(block)) };
    return this.last.text;
  }
}

function hasLongLine(bytes: Uint8Array): boolean {
  for (let start = 0; start + LONG_LINE <= bytes.length; ) {
    const end = bytes.lastIndexOf(NEWLINE, start + LONG_LINE - 1);
    if (end < start) return true;
    start = end + 1;
  }
  return false;
}

export function redactedSource(raw: RawSource, input: number, replacements: Replacements): RedactedSource {
  return new View(raw, input, replacements);
}

export function redactedSources(raw: readonly RawSource[], replacements: Replacements): RedactedSource[] {
  return raw.map((source, input) => redactedSource(source, input, replacements));
}
