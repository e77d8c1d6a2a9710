import { slice } from "../../../source/passage";
import type { LineRange } from "../../../source/source";
import { readFullHead, readHead } from "../head";
import type { Line } from "../line";
import { OWN_REMARK } from "../shapes";
import type { Anchor } from "./anchors";
import { isStructured, namesIn, patternOf, shapeOf } from "./prefix-pattern";

// What stands before the anchors of many lines is a prefix, and it stands before the lines between them too.

export interface Prefix {
  pattern: RegExp;
  /** It has a stamp and a level itself, so a line that starts with a head may still have it. */
  isHeadLike: boolean;
  /** Where it applies, if only a part of the input has it, as a log that is quoted in an issue. */
  ranges: LineRange[] | undefined;
}

interface SampleLine {
  text: string;
  number: number;
  anchor: Anchor | undefined;
}

type Example = SampleLine & { anchor: Anchor };

const MOST_PREFIXES = 12;
const MOST_SHAPES = 40;
const WEIGHTS = { head: 20, output: 5, weak: 1 };
const CLOCK = /\d\d:\d\d:\d\d/;
/** What Terraform itself puts before text that may look like an anchor: a logger's name, a plan's `#`, or a box's bar. */
const OWN_MARGIN = /(?:provider|plugin)[.:]|_x\d: $|^ +# $|^\s*(?:[│|]|Γöé|â”‚|\ufffd+)\s+$/;

/** `isWhole` says that the sample is all of the input. */
export function inferPrefixes(
  sample: readonly Pick<Line, "first" | "passage">[],
  anchors: readonly (Anchor | undefined)[],
  isWhole: boolean,
): Prefix[] {
  const lines = sample
    .map(({ passage, first }, index) => ({ text: passage.text, number: first, anchor: anchors[index] }))
    .filter(({ text }) => text.trim() !== "" && !text.startsWith(OWN_REMARK));
  const examples = lines.filter((line): line is Example => line.anchor !== undefined && line.anchor.at > 0);
  const byShape = new Map<string, Example[]>();
  for (const example of examples) {
    const shape = shapeOf(prefixOf(example));
    byShape
      .set(shape, byShape.get(shape) ?? [])
      .get(shape)
      ?.push(example);
  }

  const prefixes: Prefix[] = [];
  for (const group of [...byShape.values()].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_SHAPES)) {
    const open = group.filter(({ text, number }) => prefixLength(prefixes, text, number) === 0);
    const prefix = open.length > 0 ? prefixFrom(open, lines, isWhole) : undefined;
    if (prefix && prefixes.push(prefix) === MOST_PREFIXES) break;
  }
  return prefixes;
}

function prefixOf({ text, anchor }: Example): string {
  return text.slice(0, anchor.at);
}

function weightOf(examples: readonly Example[]): number {
  return examples.reduce((sum, { anchor }) => sum + WEIGHTS[anchor.kind], 0);
}

function prefixFrom(examples: readonly Example[], lines: readonly SampleLine[], isWhole: boolean): Prefix | undefined {
  const text = prefixOf(examples[0]);
  const isIndent = text.trim() === "";
  const isHeadLike = readHead(examples[0].text) !== undefined;
  const pattern = bestPattern(examples, lines);
  const matches = (line: SampleLine): boolean => pattern.test(line.text) && (isHeadLike || !readFullHead(line.text, 0));
  const share = lines.filter(matches).length / lines.length;
  const heads = examples.filter(({ anchor }) => anchor.kind === "head").length;
  const plain = lines.filter(({ anchor }) => anchor?.at === 0 && anchor.kind !== "weak").length;
  const isWeak = examples.every(({ anchor }) => anchor.kind === "weak");

  if (OWN_MARGIN.test(text) && (heads === 0 || plain > 0) && !(text === "| " && share === 1)) return undefined;
  // Go's `log` writes a stamp like a wrapper's, but not on every line.
  if (isHeadLike && (share < 0.9 || plain >= examples.length || (isWeak && !/[|\]] $/.test(text)))) return undefined;
  if (!isWhole) {
    const isSure = isIndent ? share > 0.95 : examples.length > plain ? !isWeak || share > 0.5 : heads >= 3;
    return isSure ? { pattern, isHeadLike, ranges: undefined } : undefined;
  }

  // A comment, a bullet or a quotation may start with "Error: " by right, and then tells where the error ends.
  if (isWeak && share < 0.8 && !CLOCK.test(text) && !isIndent && !isStructured(text)) return undefined;
  const stretches = stretchesOf(lines, matches, new Set(examples), isIndent);
  const longest = Math.max(0, ...stretches.map(({ length }) => length));
  const isRepeated = longest >= (isWeak ? 3 : 2) || (longest > 0 && (heads >= 2 || (heads > 0 && plain === 0)));
  if (!isRepeated && !(CLOCK.test(text) && namesIn(text).length === 0)) return undefined;
  const ranges = stretches.map((own): LineRange => [own[0].number, own[own.length - 1].number]);
  const isEverywhere = !isIndent && (share >= 0.8 || CLOCK.test(text) || (isStructured(text) && plain === 0));
  return { pattern, isHeadLike, ranges: isEverywhere ? undefined : ranges };
}

/** The loosest pattern that nearly all lines bear out. One that is too loose would cut the key off a header. */
function bestPattern(examples: readonly Example[], lines: readonly SampleLine[]): RegExp {
  const texts = [...new Set(examples.map(prefixOf))];
  const endsAtAnchors = (pattern: RegExp): boolean => {
    const ends = lines.flatMap(({ text, anchor }) => {
      const match = anchor && anchor.kind !== "weak" && pattern.exec(text);
      return match && anchor.at > 0 ? [match[0].length === anchor.at] : [];
    });
    return ends.filter(Boolean).length >= ends.length * 0.9;
  };
  const loose = patternOf(texts, "punctuation");
  const share = lines.filter(({ text }) => loose.test(text)).length / lines.length;
  if (share >= (isStructured(texts[0]) ? 0.7 : 0.99) && endsAtAnchors(loose)) return loose;
  const worded = patternOf(texts, "words");
  return endsAtAnchors(worded) || !/\d\s+$/.test(texts[0]) ? worded : patternOf(texts, "widths");
}

/** The runs of matching lines that hold an example. */
function stretchesOf(
  lines: readonly SampleLine[],
  matches: (line: SampleLine) => boolean,
  examples: ReadonlySet<SampleLine>,
  isIndent: boolean,
): SampleLine[][] {
  const stretches: SampleLine[][] = [];
  for (let from = 0, to = 0; from < lines.length; from = ++to) {
    while (to < lines.length && matches(lines[to])) to++;
    // Inside text that is indented less, it is a heredoc or a nested block.
    const isNested = isIndent && [lines[from - 1], lines[to]].some((line) => /^[ \t]/.test(line?.text ?? ""));
    const stretch = lines.slice(from, to);
    if (!isNested && stretch.some((line) => examples.has(line))) stretches.push(stretch);
  }
  return stretches;
}

export function prefixLength(prefixes: readonly Prefix[], text: string, number: number): number {
  for (const { pattern, isHeadLike, ranges } of prefixes) {
    if (ranges && !ranges.some(([first, last]) => number >= first && number <= last)) continue;
    const match = pattern.exec(text);
    if (match && (isHeadLike || !readFullHead(text, 0)) && !text.startsWith(OWN_REMARK)) return match[0].length;
  }
  return 0;
}

/** Takes the prefix off. What it names becomes the line's origin, and a field, since it may be private. */
export function removePrefix(line: Line, prefixes: readonly Prefix[]): void {
  const { passage } = line;
  const length = prefixLength(prefixes, passage.text, line.first);
  if (length === 0) return;
  line.passage = slice(passage, length);
  const names = namesIn(passage.text.slice(0, length));
  const last = names.at(-1);
  if (!last) return;
  line.origin += names.map(([name]) => name).join(" ");
  const field = { key: "prefix", value: slice(passage, names[0].index, last.index + last[0].length) };
  line.extra = [...(line.extra ?? []), field];
}
