import type { PackedFile } from "./samples";

/** What is used of a worker's global scope. TypeScript's own types for it cannot be loaded beside the DOM's. */
interface WorkerScope {
  /** Set by `startWorker`. */
  scriptUrl: string;
  /** Set by a sample's script. */
  packedSample: PackedFile[];
  name: string;
  FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
  importScripts(url: string): void;
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

export const scope = globalThis as unknown as WorkerScope;
