/** Bytes by random access. */
export interface ByteStore {
  readonly size: number;
  /** A fresh buffer of exactly that range, which must lie inside the store. */
  read(offset: number, length: number): Uint8Array;
}

/** Written once, then read through its handle. Both calls throw a `Problem` when storage runs out. */
export interface Spool<Handle> {
  write(bytes: Uint8Array): void;
  finish(): Handle;
}

/** A handle is whatever lets any worker read a file. It survives structured cloning. */
export interface Storage<Handle> {
  /** Its reads throw a `Problem` if the file has changed or vanished. */
  open(handle: Handle): ByteStore;
  /** Private storage for what had to be unpacked or re-encoded. */
  createSpool(): Spool<Handle>;
  /** A native gunzip, where there is one that reads concatenated members. */
  gunzip?(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array>;
}

/** Browsers read a file several times faster in pieces of megabytes than of kilobytes. */
export const READ_BYTES = 4 * 2 ** 20;

export function memoryStore(bytes: Uint8Array): ByteStore {
  return { size: bytes.length, read: (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)) };
}

export function* readChunks(store: ByteStore, from = 0, to: number = store.size): Generator<Uint8Array> {
  for (let offset = from; offset < to; offset += READ_BYTES)
    yield store.read(offset, Math.min(READ_BYTES, to - offset));
}
