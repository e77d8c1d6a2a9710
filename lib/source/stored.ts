import type { BlockIndex } from "./block-index";
import type { RawSource } from "./source";
import { type ByteStore, READ_BYTES } from "./store";
import { decodeText, repairText } from "./utf8";

const decoder = new TextDecoder();

/** A source over indexed bytes. It reads further ahead the longer the blocks are asked for in order. */
export class StoredSource implements RawSource {
  readonly side = "raw";
  readonly lineCount: number;
  readonly firstLines: Int32Array;
  private readonly offsets: Float64Array;
  private readonly plain: Uint8Array;
  private window: Uint8Array = new Uint8Array(0);
  private windowStart = 0;

  constructor(
    readonly name: string,
    private readonly store: ByteStore,
    { offsets, firstLines, plain }: BlockIndex,
  ) {
    this.offsets = offsets;
    this.plain = plain;
    this.firstLines = firstLines;
    this.lineCount = firstLines[firstLines.length - 1] - 1;
  }

  bytes(block: number): Uint8Array {
    return this.plain[block] ? this.read(block) : repairText(this.read(block));
  }

  text(block: number): string {
    return this.plain[block] ? decoder.decode(this.read(block)) : decodeText(this.read(block));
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
