import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Problem } from "../lib/errors";
import { STDIN } from "./inputs";
import { eraseProgress } from "./status";
import { asProblem, attempt, errorCode, writeFully } from "./system";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const STDOUT = "-";
const BATCH_CHARS = 2 ** 18;

/** The reader of our output has had enough, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/** Refuses a destination that is one of the inputs under whatever name, or that cannot become a file. */
export function guardDestination(destination: string, inputs: readonly string[]): void {
  const target = destination === STDOUT ? fstatSync(1) : statsOf(destination);
  if (target?.isDirectory()) throw new Problem("folder", `${destination} is a folder. Name a file to write.`);
  if (!target && !statsOf(dirname(destination))?.isDirectory()) {
    throw new Problem("bad-request", `Cannot write ${destination}: there is no folder ${dirname(destination)}.`);
  }
  if (!target?.isFile()) return;
  for (const input of inputs) {
    const source = input === STDIN ? fstatSync(0) : statsOf(input);
    if (source?.dev !== target.dev || source.ino !== target.ino) continue;
    const name = destination === STDOUT ? "Standard output" : destination;
    throw new Problem("bad-request", `${name} is also an input, and an input is never overwritten. Name another file.`);
  }
}

/** Files that appear together and whole, or not at all. Each is written under a temporary name until `commit`. */
export class Outputs {
  private readonly pending = new Map<string, string>();

  constructor() {
    process.once("exit", () => {
      for (const temporary of this.pending.keys()) rmSync(temporary, { force: true });
    });
  }

  /** Gives the number of bytes written. */
  async write(destination: string, chunks: Chunks): Promise<number> {
    if (destination === STDOUT) return pour(chunks, writeToStdout);
    const failure = `Cannot write ${destination}`;
    const descriptor = attempt(failure, () => this.open(destination));
    const size = await pour(chunks, (chunk) => attempt(failure, () => writeFully(descriptor, chunk)));
    attempt(failure, () => closeSync(descriptor));
    return size;
  }

  commit(): void {
    for (const [temporary, path] of this.pending) attempt(`Cannot write ${path}`, () => renameSync(temporary, path));
    this.pending.clear();
  }

  private open(destination: string): number {
    const existing = statsOf(destination);
    // A device or a named pipe must be written to, not replaced.
    if (existing && !existing.isFile()) return openSync(destination, "w");
    const path = existsSync(destination) ? realpathSync(destination) : destination;
    const temporary = join(dirname(path), `.tfsift-${randomUUID()}.part`);
    this.pending.set(temporary, path);
    return openSync(temporary, "wx", existing?.mode);
  }
}

/** Writes text to standard output, a good many pieces at a time, each time after the final check if there is one. */
export async function print(
  pieces: Iterable<string> | AsyncIterable<string>,
  check?: (text: string) => void,
): Promise<void> {
  let batch = "";
  const flush = async (): Promise<void> => {
    check?.(batch);
    await writeToStdout(batch);
    batch = "";
  };
  for await (const piece of pieces) {
    batch += piece;
    if (batch.length >= BATCH_CHARS) await flush();
  }
  await flush();
}

async function pour(chunks: Chunks, write: (chunk: Uint8Array) => void | Promise<void>): Promise<number> {
  let size = 0;
  for await (const chunk of chunks) {
    await write(chunk);
    size += chunk.length;
  }
  return size;
}

function writeToStdout(chunk: Uint8Array | string): Promise<void> {
  if (process.stdout.isTTY) eraseProgress();
  return new Promise<void>((resolve, reject) => {
    process.stdout.write(chunk, (error) => (error ? reject(error) : resolve()));
  }).catch((error) => {
    throw errorCode(error) === "EPIPE" ? new ClosedPipe() : asProblem("Cannot write to standard output", error);
  });
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
