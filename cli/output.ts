import { randomUUID } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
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
import { isatty } from "node:tty";
import { Problem } from "../lib/base/errors";
import { printable } from "../lib/share/printable";
import { STDIN } from "./inputs";
import { eraseProgress } from "./status";
import { asProblem, attempt, errorCode, writeFully } from "./system";

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const STDOUT = "-";
const BATCH_CHARS = 2 ** 18;

/** The reader of our output has had enough, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/**
 * Refuses a destination that is one of the inputs under whatever name, or that cannot become a file. It is called
 * before anything is read, since a log that came through a pipe cannot be had again.
 */
export function guardDestination(destination: string, inputs: readonly string[]): void {
  const target = destination === STDOUT ? fstatSync(1) : statsOf(destination);
  if (target?.isDirectory() || /(?:^|[/\\])$/.test(destination)) {
    throw new Problem("folder", `${destination || "."} is a folder. Name a file to write.`);
  }
  if (target && !target.isFile()) return;
  if (inputs.some((input) => isSameFile(target, input === STDIN ? fstatSync(0) : statsOf(input)))) {
    const name = destination === STDOUT ? "Standard output" : destination;
    throw new Problem("bad-request", `${name} is also an input, and an input is never overwritten. Name another file.`);
  }
  if (!isStdout(destination)) guardFolder(dirname(resolved(destination)));
}

export function guardFolder(folder: string): void {
  attempt(`Cannot write in the folder ${folder}`, () => accessSync(`${folder}/`, constants.W_OK));
}

/** Files that appear together and whole, or not at all. Each is written under a temporary name until `commit`. */
export class Outputs {
  private readonly pending = new Map<string, string>();

  constructor() {
    process.once("exit", () => this.discard());
  }

  /** Gives the number of bytes written. */
  async write(destination: string, chunks: Chunks): Promise<number> {
    if (isStdout(destination)) return pour(process.stdout.isTTY ? spelledOut(chunks) : chunks, writeToStdout);
    const failure = `Cannot write ${destination}`;
    const descriptor = attempt(failure, () => this.open(destination));
    const safe = isatty(descriptor) ? spelledOut(chunks) : chunks;
    const size = await pour(safe, (chunk) => attempt(failure, () => writeFully(descriptor, chunk)));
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
    const path = resolved(destination);
    const temporary = join(dirname(path), `.tfsift-${randomUUID()}.part`);
    if (this.pending.size === 0) this.discardOnSignals();
    this.pending.set(temporary, path);
    return openSync(temporary, "wx", existing?.mode);
  }

  /** Only now: a handler cannot run while a call blocks, as opening a named pipe does, and Ctrl+C would do nothing. */
  private discardOnSignals(): void {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      process.once(signal, () => {
        this.discard();
        process.kill(process.pid, signal);
      });
    }
  }

  private discard(): void {
    for (const temporary of this.pending.keys()) rmSync(temporary, { force: true });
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

/** A log's control codes could retitle a terminal, fill its clipboard or hide lines, so there they are shown as text. */
async function* spelledOut(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    yield Buffer.from(printable(decoder.decode(chunk, { stream: true }).replaceAll("\r\n", "\n")));
  }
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

/** Also as `/dev/stdout`, which may stand for a file that the shell appends to. */
function isStdout(destination: string): boolean {
  return destination === STDOUT || /^\/dev\/(?:stdout|fd\/1)$/.test(destination);
}

function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** A link is written through, not replaced. */
function resolved(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
