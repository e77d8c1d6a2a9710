import type { Source } from "../source/source";
import { decode, encode, newlinesBetween } from "../text/bytes";
import { findLeak } from "./check/check";
import type { Checklist } from "./check/checklist";
import { type Leak, leakInPlace } from "./check/in-place";
import { type Cuts, rejoinedPassages } from "./rewrite/cuts";
import type { Replacements } from "./rewrite/replacements";
import { redactedSource } from "./rewrite/view";
import type { Segment } from "./segment";

export interface ExportArgs {
  replacements: Replacements;
  checklist: Checklist;
  cuts: Cuts;
}

export type Exported = { bytes: Uint8Array; transfer: ArrayBuffer[] } | { leak: Leak };

/** Rewrites a segment, and gives its bytes only if the final check finds nothing in them. */
export function exporting({ replacements, checklist, cuts }: ExportArgs): (segment: Segment) => Exported {
  const outputs: Output[] = [];
  return (segment) => {
    const { input, source, blocks, lines } = segment;
    outputs[input] ??= new Output(redactedSource(source, input, replacements));
    const bytes = concatenate(outputs[input].write(...blocks));
    const hit = findLeak(checklist, bytes);
    if (hit) return { leak: { entry: hit.entry, line: lines[0] + newlinesBetween(bytes, 0, hit.offset) } };
    const leak =
      leakInPlace(replacements, segment, outputs[input]) ?? leakAcrossCuts(checklist, outputs[input], segment, cuts);
    return leak ? { leak } : { bytes, transfer: [bytes.buffer] };
  };
}

/** The redacted view, with the blocks that are about to leave at hand: the check must read those very bytes. */
class Output implements Source {
  readonly name: string;
  readonly lineCount: number;
  readonly firstLines: ArrayLike<number>;
  private first = 0;
  private written: Uint8Array[] = [];

  constructor(private readonly view: Source) {
    this.name = view.name;
    this.lineCount = view.lineCount;
    this.firstLines = view.firstLines;
  }

  write(first: number, end: number): readonly Uint8Array[] {
    this.first = first;
    this.written = Array.from({ length: end - first }, (_, index) => this.view.bytes(first + index));
    return this.written;
  }

  bytes(block: number): Uint8Array {
    return this.written[block - this.first] ?? this.view.bytes(block);
  }

  text(block: number): string {
    return decode(this.bytes(block));
  }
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
