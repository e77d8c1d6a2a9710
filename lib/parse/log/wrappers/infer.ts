import { hasColourInsideWord, mayHaveColours, withoutColours } from "../../../text/colours";
import type { Line } from "../line";
import { type Anchor, findAnchor } from "./anchors";
import { inferCsv } from "./csv";
import { inferHtml } from "./html";
import { inferJsonLines } from "./json-lines";
import { eachLine, type Layer, stackLayers } from "./layer";
import { inferLogfmt } from "./logfmt";
import { inferPrefixes, removePrefix } from "./prefix";
import { inferSpacing } from "./spacing";
import { inferTypography, type Typography, undoTypography } from "./typography";
import { inferUnits } from "./units";

export interface Wrapping {
  /** The outermost first. None for a plain log. */
  layers: Layer[];
  typography: Typography;
}

/** As a prefixed log in a CSV cell on a web page. */
const MOST_LAYERS = 4;

/** Finds the outermost wrapper of the sample, takes it off, and looks again. `isWhole`: the sample is the whole input. */
export function inferWrapping(sample: readonly Line[], isWhole: boolean): { wrapping: Wrapping; unwrapped: Line[] } {
  const layers: Layer[] = [];
  let isPage = false;
  for (let lines = sample; ; ) {
    const typography = inferTypography(lines);
    const plain = lines.map((line) => undecorated({ ...line }, typography));
    const anchors = plain.map(({ passage }) => findAnchor(passage.text));
    const rows = inferJsonLines(lines) ?? inferLogfmt(lines);
    const page: Layer | undefined = rows || isPage ? undefined : inferHtml(lines, anchors);
    const layer =
      rows ??
      page ??
      inferCsv(lines, anchors) ??
      prefixLayer(plain, anchors, isWhole, typography) ??
      inferSpacing(plain, anchors);
    if (!layer || layers.length === MOST_LAYERS) {
      return { wrapping: { layers: [...layers, ...unitLayers(plain)], typography }, unwrapped: plain };
    }

    isPage ||= page !== undefined;
    layers.push(layer);
    const inner: Line[] = [];
    const stage = stackLayers([layer], (line) => inner.push(line));
    for (const line of lines) stage.add(line);
    stage.finish();
    lines = inner.slice(0, MOST_LINES);
    isWhole &&= inner.length <= MOST_LINES;
  }
}

/** One line of an export may hold a whole log. */
const MOST_LINES = 10_000;

/** Takes off what may stand anywhere in a line: colours, and a word processor's spaces and quotes. */
export function undecorated(line: Line, typography: Typography): Line {
  if (mayHaveColours(line.passage.text)) {
    line.rejoined ||= hasColourInsideWord(line.passage.text);
    line.passage = withoutColours(line.passage);
  }
  undoTypography(line, typography);
  return line;
}

function prefixLayer(
  sample: readonly Line[],
  anchors: readonly (Anchor | undefined)[],
  isWhole: boolean,
  typography: Typography,
): Layer | undefined {
  const prefixes = inferPrefixes(sample, anchors, isWhole);
  if (prefixes.length === 0) return undefined;
  return eachLine((line) => removePrefix(undecorated(line, typography), prefixes));
}

function unitLayers(sample: readonly Line[]): Layer[] {
  const unitOf = inferUnits(sample);
  if (!unitOf) return [];
  return [
    eachLine((line) => {
      line.unit = unitOf(line.origin);
    }),
  ];
}
