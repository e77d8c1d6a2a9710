import { readdirSync, readFileSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { oncePer } from "../lib/base/once";
import {
  type FoundFile,
  isSkippedFolder,
  type ProjectFile,
  readProject,
  teachesByName,
  teachingFilesOf,
} from "../lib/source/project";
import type { ReadingOptions } from "./options";
import { asProblem, attempt } from "./system";

/** What `--learn-from` names. Each file is read once, since it may be a pipe. */
export const projectOf = oncePer(async ({ learnFrom = [] }: ReadingOptions): Promise<ProjectFile[]> => {
  const files: FoundFile[][] = [];
  for (const path of learnFrom) {
    const stats = attempt(`Cannot read ${path}`, () => statSync(path));
    if (stats.isDirectory()) files.push(await teachingFilesOf(path, filesIn(path)));
    else files.push([stats.isFile() ? foundFile(path, stats.size) : piped(path)]);
  }
  return readProject(files.flat());
});

/** The file itself, or the configuration, variables and state in the folder. */
export function projectPaths(path: string): string[] {
  const isFolder = attempt(`Cannot read ${path}`, () => statSync(path)).isDirectory();
  return isFolder ? filesIn(path).flatMap(({ name }) => (teachesByName(name) ? name : [])) : [path];
}

/** A link to a file is followed. One to a folder is not, since it may lead in a circle. */
function filesIn(folder: string): FoundFile[] {
  return attempt(`Cannot read ${folder}`, () => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return isSkippedFolder(entry.name) ? [] : filesIn(path);
    const stats = attempt(`Cannot read ${path}`, () => statSync(path, { throwIfNoEntry: false }));
    return stats?.isFile() ? [foundFile(path, stats.size)] : [];
  });
}

function foundFile(path: string, size: number): FoundFile {
  async function read(length: number): Promise<Uint8Array> {
    const file = await open(path);
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, 0).finally(() => file.close());
    return buffer.subarray(0, bytesRead);
  }
  const fail = (error: unknown): Promise<never> => Promise.reject(asProblem(`Cannot read ${path}`, error));
  return { name: path, size, read: (length) => read(length).catch(fail) };
}

function piped(path: string): FoundFile {
  const bytes = attempt(`Cannot read ${path}`, () => readFileSync(path));
  return { name: path, size: bytes.length, read: async () => bytes };
}
