import { Problem } from "../lib/base/errors";
import { scope } from "./scope";

const PIECE_BYTES = 4 * 2 ** 20;

/** Gives nothing if the browser cannot read all of that range. */
export function readBlob(blob: Blob, offset: number, length: number): Uint8Array | undefined {
  try {
    const buffer = new scope.FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length));
    return buffer.byteLength === length ? new Uint8Array(buffer) : undefined;
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** Gathers bytes into a Blob of Blobs, which the browser may keep on disk. */
export class BlobWriter {
  private readonly pieces: Blob[] = [];
  private readonly buffer = new Uint8Array(PIECE_BYTES);
  private filled = 0;

  constructor(
    /** What to tell the user if storage runs out. */
    private readonly noSpace: string,
    /** Changes a piece in place before it is stored. */
    private readonly seal?: (piece: Uint8Array, offset: number) => void,
  ) {}

  write(bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      const part = bytes.subarray(done, done + PIECE_BYTES - this.filled);
      this.buffer.set(part, this.filled);
      this.filled += part.length;
      done += part.length;
      if (this.filled === PIECE_BYTES) this.flush();
    }
  }

  finish(type = ""): Blob {
    this.flush();
    return this.readable(new Blob(this.pieces, { type }));
  }

  private flush(): void {
    const piece = this.buffer.subarray(0, this.filled);
    this.seal?.(piece, this.pieces.length * PIECE_BYTES);
    this.pieces.push(this.readable(new Blob([piece])));
    this.filled = 0;
  }

  // When storage is full, as in a private window, Chromium still makes a Blob of the right size, but it cannot be read.
  private readable(blob: Blob): Blob {
    if (blob.size > 0 && !readBlob(blob, blob.size - 1, 1)) throw new Problem("no-space", this.noSpace);
    return blob;
  }
}
