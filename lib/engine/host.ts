import type { ByteStore, Spool } from "../source/store";

/** A file as the user gave it. A handle is whatever lets any worker read it, and survives structured cloning. */
export interface InputFile<Handle> {
  name: string;
  handle: Handle;
}

/** One side of a message channel to a worker that runs `serveJobs`. */
export interface Channel {
  post(message: unknown, transfer?: ArrayBuffer[]): void;
  listen(receive: (message: unknown) => void): void;
}

export interface WorkerChannel extends Channel {
  /** Called if the worker fails to start or dies. */
  onFailure(fail: () => void): void;
  terminate(): void;
}

/** What differs between the browser and the command. */
export interface Host<Handle> {
  /** Its reads throw a `Problem` if the file has changed or vanished. */
  open(handle: Handle): ByteStore;
  /** Private storage for what had to be unpacked or re-encoded. */
  createSpool(): Spool<Handle>;
  /** A native gunzip, where there is one that reads concatenated members. */
  gunzip?(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array>;
  /** With none, or for a small input, the work is done in the calling thread. */
  workers?: { count: number; start(): WorkerChannel };
}

export interface Progress {
  phase: "unpacking" | "indexing" | "learning" | "analysing" | "exporting" | "searching";
  /** In bytes of the input. */
  done: number;
  total: number;
}
