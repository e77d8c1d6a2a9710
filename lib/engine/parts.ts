import { lastAtMost } from "../base/sorted";
import type { Segment } from "../redact/segment";
import type { BlockIndex } from "../source/block-index";
import type { Place } from "../source/source";
import { totalBytes } from "./segments";

// A file that has been appended to for weeks holds hundreds of runs. Rules compare a run only with its neighbours,
// so such a file is analysed in parts: they share out among the workers, and each is forgotten once it is reported.

/** A share of the analysis. */
export interface Part {
  /** The lines that it reports on. */
  own: Place[];
  /** The lines that it reads: its own, and the neighbouring runs. */
  read: Place[];
  bytes: number;
}

export const PART_BYTES = 8 * 2 ** 20;
const PART_RUNS = 24;
/** Runs read on each side of a part: a plan, its apply and the next plan are judged together. */
const NEIGHBOURS = 2;

const RUN_START = /(?:Terraform|OpenTofu) version: \d/y;

interface Indexed {
  index: BlockIndex;
  lines: number;
  bytes: number;
}

/** The lines of the segment at which a run starts. */
export function findRunStarts({ source, blocks: [from, to] }: Segment): number[] {
  const starts: number[] = [];
  for (let block = from; block < to; block++) {
    const text = source.text(block);
    let line = source.firstLines[block];
    let lineEnd = text.indexOf("\n");
    for (let at = text.indexOf(" version: "); at >= 0; at = text.indexOf(" version: ", at + 1)) {
      RUN_START.lastIndex = at - (text[at - 1] === "m" ? "Terraform" : "OpenTofu").length;
      if (!RUN_START.test(text)) continue;
      for (; lineEnd >= 0 && lineEnd < at; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
      if (starts.at(-1) !== line) starts.push(line);
    }
  }
  return starts;
}

export function wholePart(inputs: readonly Indexed[]): Part {
  const own = inputs.map(({ lines }, input): Place => ({ input, lines: [1, lines] }));
  return { own, read: own, bytes: totalBytes(inputs) };
}

/** Cuts one input at its run starts. The inputs before it go with its first part, and those after it with its last. */
export function cutParts(inputs: readonly Indexed[], input: number, runStarts: number[], partBytes: number): Part[] {
  const { index, lines } = inputs[input];
  const starts = [1, ...runStarts.slice(1), lines + 1];
  const runs = starts.length - 1;
  const bytesBefore = (run: number): number => index.offsets[lastAtMost(index.firstLines, starts[run])];
  const place = (from: number, to: number): Place => ({
    input,
    lines: [starts[Math.max(from, 0)], starts[Math.min(to, runs)] - 1],
  });

  const whole = wholePart(inputs).own;
  const parts: Part[] = [];
  for (let from = 0; from < runs; ) {
    let to = Math.min(from + PART_RUNS, runs);
    while (to < runs && (bytesBefore(to) - bytesBefore(from) < partBytes || runs - to < PART_RUNS)) to++;
    const earlier = from === 0 ? whole.slice(0, input) : [];
    const later = to === runs ? whole.slice(input + 1) : [];
    parts.push({
      own: [...earlier, place(from, to), ...later],
      read: [...earlier, place(from - NEIGHBOURS, to + NEIGHBOURS), ...later],
      bytes: bytesBefore(to) - bytesBefore(from),
    });
    from = to;
  }
  return parts;
}

export function startsWithin(places: readonly Place[], { input, lines: [line] }: Place): boolean {
  return places.some((place) => place.input === input && place.lines[0] <= line && line <= place.lines[1]);
}
