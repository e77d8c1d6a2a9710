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
