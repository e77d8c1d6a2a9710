import type { RedactedSource } from "../source/source";

/** A block of a derived text: its number of lines, and how to make them, line ends and all. */
export interface DerivedBlock {
  lineCount: number;
  text(): string;
}

const encoder = new TextEncoder();

/** Text made from redacted text, a block at a time and only when asked for. Preview and export both read this. */
export function derivedSource(name: string, blocks: readonly DerivedBlock[]): RedactedSource {
  const firstLines = [1];
  for (const [index, { lineCount }] of blocks.entries()) firstLines.push(firstLines[index] + lineCount);
  return {
    side: "redacted",
    name,
    lineCount: firstLines[blocks.length] - 1,
    firstLines,
    text: (block) => blocks[block].text(),
    bytes: (block) => encoder.encode(blocks[block].text()),
  };
}

/** The text must end with a line end. */
export function fixedBlock(text: string): DerivedBlock {
  return { lineCount: text.split("\n").length - 1, text: () => text };
}

export function renamed(source: RedactedSource, name: string): RedactedSource {
  const { side, lineCount, firstLines } = source;
  return {
    side,
    name,
    lineCount,
    firstLines,
    text: (block) => source.text(block),
    bytes: (block) => source.bytes(block),
  };
}
