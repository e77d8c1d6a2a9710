import { slice } from "../../../source/passage";
import type { Line } from "../line";
import type { Anchor } from "./anchors";
import { eachLine, type Layer } from "./layer";

// What copying adds after each line: a screen's padding, a table's right border, or a second line end.

const ENOUGH_ANCHORS = 2;
const ENOUGH_LINES = 6;
const BORDER = /(?:^| )[|│] *$/;

export function inferSpacing(sample: readonly Line[], anchors: readonly (Anchor | undefined)[]): Layer | undefined {
  const texts = sample.map(({ passage }) => passage.text);
  const anchored = texts.filter((_, index) => (anchors[index]?.kind ?? "weak") !== "weak");
  if (anchored.length < ENOUGH_ANCHORS) return undefined;
  if (anchored.every((text) => BORDER.test(text))) return withoutEnd((text) => text.replace(BORDER, "").trimEnd());
  if (isPadded(texts)) return withoutEnd((text) => text.trimEnd());
  return isDoubleSpaced(texts) ? singleSpaced : undefined;
}

/** A record may end in spaces, but not a good part of all lines. Redaction keeps that, and not their lengths. */
export function isPadded(lines: readonly string[]): boolean {
  const padded = lines.filter((line) => line.endsWith("    ")).length;
  return padded >= 2 && padded * 3 >= lines.length;
}

function withoutEnd(trim: (text: string) => string): Layer {
  return eachLine((line) => {
    line.passage = slice(line.passage, 0, trim(line.passage.text).length);
  });
}

function isDoubleSpaced(lines: readonly string[]): boolean {
  const filled = lines.filter((line) => line !== "").length;
  // Two lines may meet where the sample's excerpts do.
  const unspaced = lines.filter((line, at) => line !== "" && lines[at + 1]).length;
  return filled >= ENOUGH_LINES && unspaced * 50 <= filled;
}

const singleSpaced: Layer = (emit) => {
  let isSpacerDue = false;
  return {
    add(line: Line): void {
      const isSpacer = isSpacerDue && line.passage.text === "" && !line.extra;
      isSpacerDue = !isSpacer;
      if (!isSpacer) emit(line);
    },
    finish(): void {},
  };
};
