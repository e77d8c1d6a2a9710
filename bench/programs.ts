import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../scripts/run";

export interface Cost {
  seconds: number;
  /** Peak resident memory of all threads. */
  megabytes: number;
}

/** Loaded before the command, to print its peak memory on a descriptor of its own. */
const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
`)}`;

function time(program: string, args: readonly string[], output: string, goodExits = [0], cwd = ROOT): Cost {
  const file = openSync(output, "w");
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, stdio: ["ignore", file, "pipe", "pipe"] });
  const seconds = (performance.now() - start) / 1000;
  closeSync(file);
  if (!goodExits.includes(result.status ?? -1)) {
    throw new Error(`${program} failed: ${result.error?.message ?? result.signal ?? result.stderr}`);
  }
  return { seconds, megabytes: (Number(String(result.output[3])) * 1024) / 1e6 };
}

export function timeGzip(log: string): number {
  return time("gzip", ["-6", "-c", log], `${log}.out`).seconds;
}

export function timeCommand(args: readonly string[], output: string): Cost {
  return time(process.execPath, ["--import", REPORT_MEMORY, join(ROOT, "dist/tfsift.js"), ...args], output);
}

/** Its masked copy of the file, which is the nearest that it has to a redaction. It exits 1 on a find. */
export function timeSecretlint(log: string): number {
  const rules = JSON.stringify({ rules: [{ id: "@secretlint/secretlint-rule-preset-recommend" }] });
  const script = join(ROOT, "node_modules/secretlint/bin/secretlint.js");
  return time(
    process.execPath,
    [script, "--secretlintrcJSON", rules, "--format=mask-result", "--no-glob", log],
    `${log}.out`,
    [0, 1],
    // It refuses a file outside its working folder.
    dirname(log),
  ).seconds;
}

/** By grep, which shares no code with the product. */
export function linesHolding(valuesFile: string, log: string): number {
  const { stdout, status } = spawnSync("grep", ["-a", "-c", "-F", "-f", valuesFile, log], {
    env: { ...process.env, LC_ALL: "C" },
  });
  if (status !== 0 && status !== 1) throw new Error("grep failed.");
  return Number(String(stdout));
}

export function areIdentical(first: string, second: string): boolean {
  return spawnSync("cmp", ["-s", first, second]).status === 0;
}
