import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a fixed command line in the project's folder. Its output goes to stderr, since `npm pack` owns stdout. */
export function succeeds(command: string, env: Record<string, string> = {}): boolean {
  const options = { cwd: ROOT, shell: true, env: { ...process.env, ...env } };
  return spawnSync(command, { ...options, stdio: ["ignore", 2, 2] }).status === 0;
}
