import type { Source } from "../../source/source";
import { readBothWays } from "./doubtful-wrap";
import type { Line } from "./line";
import { Rejoiner } from "./rejoin";
import { sampleOf } from "./sample";
import { doubtfulWrap, inferWrap } from "./wrap-width";
import { inferWrapping, type Wrapping } from "./wrappers/infer";
import type { Wrap } from "./wraps";

/** What holds for a whole input. It is read off a sample of its lines, so that any part of it can be read alone. */
export interface Traits extends Wrap, Wrapping {
  /** The first stamp that has a zone. It gives the others their zone, and a bare time of day its date. */
  anchor: string | undefined;
}

const ZONED_STAMP = /(?:^|\s|timestamp="?)(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(?:Z|[+-]\d\d:?\d\d))/;

const known = new WeakMap<Source, Traits>();

export function traitsOf(source: Source): Traits {
  let traits = known.get(source);
  if (!traits) {
    traits = readTraits(source);
    known.set(source, traits);
  }
  return traits;
}

function readTraits(source: Source): Traits {
  const sample = sampleOf(source);
  const wrap = inferWrap(sample);
  const lines: Line[] = [];
  for (const { first, lines: texts } of sample.excerpts) {
    const rejoiner = new Rejoiner(wrap, (line) => lines.push(line));
    for (const [index, text] of texts.entries()) rejoiner.add(text, first + index);
    rejoiner.finish();
  }
  const { wrapping, unwrapped } = inferWrapping(lines, sample.isWhole);
  const stamp = unwrapped.find(({ passage }) => ZONED_STAMP.test(passage.text))?.passage.text.match(ZONED_STAMP)?.[1];
  // Only redaction has a use for a second reading.
  const doubt = "side" in source && source.side === "raw" && !wrap.wrapped ? doubtfulWrap(source, sample) : undefined;
  const layers = doubt ? [readBothWays(doubt), ...wrapping.layers] : wrapping.layers;
  return { ...wrap, ...wrapping, layers, anchor: structuredClone(stamp) };
}
