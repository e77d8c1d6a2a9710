import type { Source } from "../../source/source";
import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { spansOn } from "../rewrite/placed";
import { fateOf, type Replacements } from "../rewrite/replacements";
import type { Segment } from "../segment";

export interface Leak {
  entry: number;
  line: number;
}

const PLACEHOLDERS = new RegExp(PLACEHOLDER_SOURCE, "gi");
/** Counting is done on the whole line, so one with very many values is checked by its first ones. */
const MOST_ON_A_LINE = 200;

function occurrences(line: string, text: string): number {
  return line.replace(PLACEHOLDERS, "\n").split(text).length - 1;
}

/** A secret that goes only where it stands cannot be searched for. But its line must hold it less often than before. */
export function leakInPlace(
  replacements: Replacements,
  { input, source, blocks }: Segment,
  written: Source,
): Leak | undefined {
  for (let block = blocks[0]; block < blocks[1]; block++) {
    const lines = { input, firstLine: source.firstLines[block], endLine: source.firstLines[block + 1] };
    const spans = replacements.layers
      .flatMap(({ placed }) => [...spansOn(placed, lines)])
      .filter(({ entry }) => ["credential", "chosen"].includes(fateOf(replacements, entry)));
    if (spans.length === 0) continue;
    const [before, after] = [source, written].map((it) => it.text(block).split("\n"));
    const checked = new Map<number, number>();
    for (const { line, from, to, entry } of spans) {
      checked.set(line, (checked.get(line) ?? 0) + 1);
      if ((checked.get(line) ?? 0) > MOST_ON_A_LINE) continue;
      const at = line - lines.firstLine;
      const text = before[at].slice(from, to);
      const left = /\w/.test(text) && after[at].includes(text) ? occurrences(after[at], text) : 0;
      if (left > 0 && left >= before[at].split(text).length - 1) return { entry, line };
    }
  }
  return undefined;
}
