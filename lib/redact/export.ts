import type { Source } from "../source/source";
import { findLeak } from "./check/check";
import type { Checklist } from "./check/checklist";
import { type Cuts, rejoinedPassages } from "./cuts";
import { decode, encode, newlinesBetween } from "./match/bytes";
import type { RewritePlan } from "./plan";
import type { Segment } from "./segment";
import { redactedSource } from "./view";

export interface ExportArgs {
  plan: RewritePlan;
  checklist: Checklist;
  cuts: Cuts;
}

export interface Leak {
  entry: number;
  line: number;
}

export type Exported = { bytes: Uint8Array; transfer: ArrayBuffer[] } | { leak: Leak };

/** Rewrites a segment, and gives its bytes only if the final check finds nothing in them. */
export function exporting({ plan, checklist, cuts }: ExportArgs): (segment: Segment) => Exported {
  const views: Source[] = [];
  return (segment) => {
    const { input, source, lines } = segment;
    const [first, end] = segment.blocks;
    views[input] ??= redactedSource(source, input, plan);
    const view = views[input];
    const blocks = Array.from({ length: end - first }, (_, index) => view.bytes(first + index));
    const bytes = concatenate(blocks);
    const hit = findLeak(checklist, bytes);
    if (hit) return { leak: { entry: hit.entry, line: lines[0] + newlinesBetween(bytes, 0, hit.offset) } };

    const blockBytes = (block: number): Uint8Array => blocks[block - first] ?? view.bytes(block);
    const { name, lineCount, firstLines } = view;
    const written: Source = {
      name,
      lineCount,
      firstLines,
      bytes: blockBytes,
      text: (block) => decode(blockBytes(block)),
    };
    const leak = leakAcrossCuts(checklist, written, segment, cuts);
    return leak ? { leak } : { bytes, transfer: [bytes.buffer] };
  };
}

function leakAcrossCuts(checklist: Checklist, written: Source, segment: Segment, cuts: Cuts): Leak | undefined {
  for (const passage of rejoinedPassages(written, segment, cuts)) {
    const bytes = encode(passage.text);
    const hit = findLeak(checklist, bytes);
    if (hit) return { entry: hit.entry, line: passage.lineAt(decode(bytes, 0, hit.offset).length) };
  }
  return undefined;
}

function concatenate(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
