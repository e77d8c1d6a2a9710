import type { Storage } from "../source/store";

/** A file as the user gave it. */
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
export interface Host<Handle> extends Storage<Handle> {
  /** With none, or for a small input, the work is done in the calling thread. */
  workers?: { count: number; start(): WorkerChannel };
}

export interface Progress {
  phase: "unpacking" | "indexing" | "learning" | "analysing" | "exporting" | "searching";
  /** In bytes of the input. */
  done: number;
  total: number;
}
