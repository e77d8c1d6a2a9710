import { lastAtMost } from "../base/sorted";
import type { LogRecord } from "../parse/log/record";
import { readRecords } from "../parse/log/records";
import type { Segment } from "../redact/segment";
import type { BlockIndex } from "../source/block-index";
import type { LineRange, RawSource } from "../source/source";

/** Large enough to make the cost of a message and of the run-up small, and small enough to share out evenly. */
export const SEGMENT_BYTES = 4 * 2 ** 20;
/** Reading starts this much early, to learn which record the segment's first lines belong to. */
const RUN_UP_BYTES = 96 * 1024;

/** A segment as plain data. */
export interface SegmentTask {
  input: number;
  blocks: [from: number, to: number];
  lines: LineRange;
  runUpLine: number;
  bytes: number;
}

export function cutSegments(input: number, { offsets, firstLines }: BlockIndex, segmentBytes: number): SegmentTask[] {
  const tasks: SegmentTask[] = [];
  for (let from = 0; from < offsets.length - 1; ) {
    const to = Math.max(lastAtMost(offsets, offsets[from] + segmentBytes), from + 1);
    // A block that holds one huge line is not worth reading twice.
    const early = lastAtMost(offsets, offsets[from] - RUN_UP_BYTES);
    const runUp = offsets[from] - offsets[early] > SEGMENT_BYTES ? early + 1 : early;
    tasks.push({
      input,
      blocks: [from, to],
      lines: [firstLines[from], firstLines[to] - 1],
      runUpLine: firstLines[runUp],
      bytes: offsets[to] - offsets[from],
    });
    from = to;
  }
  return tasks;
}

export function openSegment(source: RawSource, { input, blocks, lines, runUpLine }: SegmentTask): Segment {
  function* records(): Generator<LogRecord> {
    let isOwn = lines[0] === 1;
    for (const record of readRecords(source, [runUpLine, source.lineCount])) {
      const hasHead = record.kind !== "console";
      if (record.first > lines[1] && (hasHead || !isOwn)) return;
      isOwn ||= hasHead && record.first >= lines[0];
      if (isOwn) yield record;
    }
  }
  return { input, source, blocks, lines, records };
}

export function totalBytes(items: readonly { bytes: number }[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}
