import type { BlockIndex } from "./block-index";
import { blockOfLine, type LineRange, type RawSource } from "./source";
import { type ByteStore, READ_BYTES } from "./store";

const MOST_AHEAD = 4 * READ_BYTES;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** A source over indexed bytes. It reads further ahead the longer the blocks are asked for in order. */
export class StoredSource implements RawSource {
  readonly side = "raw";
  readonly lineCount: number;
  readonly firstLines: Int32Array;
  private readonly offsets: Float64Array;
  private readonly plain: Uint8Array;
  private readonly isValid: boolean;
  private window: Uint8Array = new Uint8Array(0);
  private windowStart = 0;

  constructor(
    readonly name: string,
    private readonly store: ByteStore,
    { offsets, firstLines, plain, firstInvalidLine }: BlockIndex,
  ) {
    this.offsets = offsets;
    this.plain = plain;
    this.isValid = firstInvalidLine === undefined;
    this.firstLines = firstLines;
    this.lineCount = firstLines[firstLines.length - 1] - 1;
  }

  bytes(block: number): Uint8Array {
    return this.isValid || this.plain[block] ? this.read(block) : encoder.encode(this.text(block));
  }

  text(block: number): string {
    return decoder.decode(this.read(block));
  }

  /** Reads these lines in one call, because all of them are about to be asked for. A browser's calls are costly. */
  readAhead([first, last]: LineRange): void {
    const from = this.offsets[blockOfLine(this, first)];
    // The last record may go on in the next block.
    const to = this.offsets[Math.min(blockOfLine(this, last) + 2, this.offsets.length - 1)];
    if (to - from > MOST_AHEAD || (from >= this.windowStart && to <= this.windowStart + this.window.length)) return;
    this.window = this.store.read(from, to - from);
    this.windowStart = from;
  }

  private read(block: number): Uint8Array {
    const from = this.offsets[block];
    const to = this.offsets[block + 1];
    const windowEnd = this.windowStart + this.window.length;
    if (from < this.windowStart || to > windowEnd) {
      const inOrder = from >= this.windowStart && from <= windowEnd;
      const ahead = inOrder ? Math.min(this.window.length * 4, READ_BYTES) : 0;
      this.window = this.store.read(from, Math.min(Math.max(to - from, ahead), this.store.size - from));
      this.windowStart = from;
    }
    return this.window.subarray(from - this.windowStart, to - this.windowStart);
  }
}
