import { randomUUID } from "node:crypto";
import { fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { Worker } from "node:worker_threads";
import { createGunzip } from "node:zlib";
import { Problem } from "../lib/base/errors";
import type { Host, WorkerChannel } from "../lib/engine/host";
import type { ByteStore, Spool } from "../lib/source/store";
import { attempt, writeFully } from "./system";

/** An open file. The threads of a process share their descriptors, so any worker can read it. */
export interface OpenFile {
  descriptor: number;
  label: string;
  size: number;
  modified: number;
}

/** Where a heap may take 2 GiB or more, V8 lets it grow to four times what it holds before it collects; below, to twice. */
const WORKER_LIMITS = { maxOldGenerationSizeMb: 2000, maxYoungGenerationSizeMb: 12 };
const GUNZIP_CHUNK_BYTES = 2 ** 20;

/** With fewer than two workers, all is done in the calling thread. */
export function nodeHost(workers = 0): Host<OpenFile> {
  return {
    open: storeOf,
    createSpool,
    gunzip,
    workers: workers > 1 ? { count: workers, start: startWorker } : undefined,
  };
}

export function openFileOf(descriptor: number, label: string): OpenFile {
  const { size, mtimeMs } = fstatSync(descriptor);
  return { descriptor, label, size, modified: mtimeMs };
}

function storeOf(file: OpenFile): ByteStore {
  return {
    size: file.size,
    read(offset: number, length: number): Uint8Array {
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      const filled = attempt(`Cannot read ${file.label}`, () => fill(bytes, file.descriptor, offset));
      // A file is read several times. Text that came after the first reading would go out unredacted.
      const now = openFileOf(file.descriptor, file.label);
      if (filled === length && now.size === file.size && now.modified === file.modified) return bytes;
      throw new Problem(
        "unreadable",
        `${file.label} changed while it was being read. Wait for the run to end, or give a copy.`,
      );
    },
  };
}

function fill(bytes: Uint8Array, descriptor: number, offset: number): number {
  let filled = 0;
  while (filled < bytes.length) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, offset + filled);
    if (count === 0) break;
    filled += count;
  }
  return filled;
}

/** It holds raw text, so it has no name by the time the first byte is written, and dies with the process. */
function createSpool(): Spool<OpenFile> {
  const failure = `Cannot write a temporary file in ${tmpdir()} (set TMPDIR to use another folder)`;
  const path = join(tmpdir(), `tfsift-${randomUUID()}`);
  const descriptor = attempt(failure, () => openSync(path, "wx+", 0o600));
  attempt(failure, () => unlinkSync(path));
  return {
    write: (bytes) => attempt(failure, () => writeFully(descriptor, bytes)),
    finish: () => openFileOf(descriptor, "A temporary file"),
  };
}

function gunzip(chunks: Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure destroys the last stream, and so reaches whoever iterates over it.
  return pipeline(
    Readable.from(chunks, { objectMode: false }),
    createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }),
    () => {},
  );
}

function startWorker(): WorkerChannel {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { resourceLimits: WORKER_LIMITS });
  let wanted = true;
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    listen: (receive) => worker.on("message", receive),
    onFailure(fail: () => void): void {
      // An error is followed by an exit. Its message may hold raw text, so it is dropped.
      worker.on("error", () => {}).on("exit", () => wanted && fail());
    },
    terminate(): void {
      wanted = false;
      void worker.terminate();
    },
  };
}
