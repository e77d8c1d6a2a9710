import type { LogRecord } from "../log/record";
import type { LineRange } from "../source/source";
import { addRange, type Cuts, hasCut, segmentKey } from "./cuts";
import { learn } from "./learn/learn";
import type { LearnOptions } from "./learn/options";
import { LEARN_SCANS } from "./learn/scans";
import { collectTaken } from "./mint/taken";
import type { RunScan, ScanOptions, Segment } from "./segment";
import type { Sighting } from "./sighting";

// What the ledger must know besides the sightings. It is noted during the detectors' pass, to save another.

export interface Survey {
  sightings: Sighting[];
  cuts: Cuts;
  /** Placeholders that the input already holds, in lower case. */
  taken: Set<string>;
}

type LearnScans = typeof LEARN_SCANS;
type SightingArgs = Parameters<LearnScans["sightings"]>[0];

interface Surveyed {
  learnt: unknown;
  key: string;
  ranges: LineRange[];
  taken: Set<string>;
}

export function surveying(args: SightingArgs): (segment: Segment) => Surveyed {
  const scan = LEARN_SCANS.sightings(args);
  return (segment) => {
    const { input, source, blocks, lines } = segment;
    const ranges: LineRange[] = [];
    function* records(): Generator<LogRecord> {
      for (const record of segment.records()) {
        if (record.first >= lines[0] && hasCut(record)) addRange(ranges, record);
        yield record;
      }
    }
    const learnt = scan({ ...segment, records });
    const taken = new Set<string>();
    for (let block = blocks[0]; block < blocks[1]; block++) collectTaken(source.bytes(block), taken);
    return { learnt, key: segmentKey(input, lines), ranges, taken };
  };
}

export async function survey(
  runScan: RunScan<LearnScans & { surveying: typeof surveying }>,
  options?: LearnOptions,
): Promise<Survey> {
  const cuts = new Map<string, LineRange[]>();
  const taken = new Set<string>();

  async function* withSurvey(
    name: keyof LearnScans,
    args: unknown,
    scanOptions?: ScanOptions,
  ): AsyncGenerator<unknown> {
    if (name !== "sightings") return yield* runScan(name, args as undefined, scanOptions);
    for await (const result of runScan("surveying", args as SightingArgs, scanOptions)) {
      if (result.ranges.length > 0) cuts.set(result.key, result.ranges);
      for (const placeholder of result.taken) taken.add(placeholder);
      yield result.learnt;
    }
  }

  return { sightings: await learn(withSurvey as RunScan<LearnScans>, options), cuts, taken };
}
