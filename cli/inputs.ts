import { createReadStream, fstatSync, openSync } from "node:fs";
import { basename } from "node:path";
import { isatty } from "node:tty";
import { Problem } from "../lib/base/errors";
import { LIMITS } from "../lib/base/limits";
import type { Host, InputFile } from "../lib/engine/host";
import { formatBytes } from "../lib/text/format";
import { type OpenFile, openFileOf } from "./host";
import type { Status } from "./status";
import { asProblem, attempt } from "./system";

export const STDIN = "-";

/** No argument means standard input, unless that is a terminal, where the command would only seem to hang. */
export function inputPaths(given: readonly string[]): readonly string[] {
  if (given.length === 0 && isatty(0)) throw new Problem("bad-request", "No input. Name a log file, or pipe one in.");
  if (given.filter((path) => path === STDIN).length > 1) {
    throw new Problem("bad-request", "Standard input (-) can be given only once.");
  }
  return given.length > 0 ? given : [STDIN];
}

export async function openInputs(
  paths: readonly string[],
  host: Host<OpenFile>,
  status: Status,
): Promise<InputFile<OpenFile>[]> {
  const files: InputFile<OpenFile>[] = [];
  for (const path of paths) {
    if (path === STDIN) files.push({ name: "stdin", handle: await spool(stdin(), "standard input", host, status) });
    else files.push({ name: basename(path), handle: await openPath(path, host, status) });
  }
  return files;
}

function stdin(): AsyncIterable<Uint8Array> {
  if (fstatSync(0).isDirectory()) throw new Problem("folder", "Standard input is a folder. Name the files in it.");
  return process.stdin;
}

async function openPath(path: string, host: Host<OpenFile>, status: Status): Promise<OpenFile> {
  const descriptor = attempt(`Cannot open ${path}`, () => openSync(path, "r"));
  const stats = fstatSync(descriptor);
  if (stats.isDirectory()) throw new Problem("folder", `${path} is a folder. Name the files in it.`);
  if (stats.isFile()) return openFileOf(descriptor, path);
  return spool(createReadStream(path, { fd: descriptor }), path, host, status);
}

/** A log is read several times, which a pipe does not allow. */
async function spool(
  chunks: AsyncIterable<Uint8Array>,
  label: string,
  host: Host<OpenFile>,
  status: Status,
): Promise<OpenFile> {
  const copy = host.createSpool();
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > LIMITS.inputBytes) {
        throw new Problem("too-large", `More than ${formatBytes(LIMITS.inputBytes)} came from ${label}. Split it.`);
      }
      copy.write(chunk);
      status.show(`reading ${label}: ${formatBytes(size)}`);
    }
  } catch (error) {
    throw asProblem(`Cannot read ${label}`, error);
  }
  return copy.finish();
}
