// Other programs: finding them, and running them to their end.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { asProblem } from "./system";

export type Environment = Record<string, string | undefined>;

export interface Finished {
  /** Null if a signal ended it. */
  status: number | null;
  stdout: string;
  stderr: string;
}

/** The first of these names that is on the PATH. */
export function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
  return found && resolve(found);
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** With no standard input. It does not outlive this process. */
export async function runProgram(
  program: string,
  args: readonly string[],
  options: { cwd?: string; env: Environment; timeout?: number },
): Promise<Finished> {
  const child = spawn(program, args, {
    ...options,
    env: options.env as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stop = (): void => void child.kill();
  process.prependOnceListener("exit", stop);
  try {
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  } catch (error) {
    throw asProblem(`Cannot run ${program}`, error);
  } finally {
    process.off("exit", stop);
  }
}
