import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { buildCommand } from "../../scripts/build-command";

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Builds the command as it is shipped, far from `node_modules`, and runs it in a new folder for each test. */
export class CommandRig {
  readonly home = mkdtempSync(join(tmpdir(), "tfsift-test-"));
  readonly script = join(this.home, "dist", "tfsift.js");
  readonly spools = join(this.home, "spools");
  folder = this.home;

  constructor() {
    beforeAll(async () => {
      mkdirSync(this.spools);
      writeFileSync(join(this.home, "package.json"), '{ "type": "module" }');
      await buildCommand(join(this.home, "dist"));
    });
    beforeEach(() => {
      this.folder = mkdtempSync(join(this.home, "work-"));
    });
    afterAll(() => rmSync(this.home, { recursive: true }));
  }

  start(args: readonly string[], env: Record<string, string> = {}): ChildProcessWithoutNullStreams {
    return spawn(process.execPath, [this.script, ...args], { cwd: this.folder, env: this.environment(env) });
  }

  run(args: readonly string[], stdin = "", env: Record<string, string> = {}): Promise<Outcome> {
    const child = this.start(args, env);
    child.stdin.on("error", () => {}).end(stdin);
    return outcomeOf(child);
  }

  /** A line for `sh`, in which `tfsift` is the command. */
  shell(line: string): Promise<Outcome> {
    const script = `tfsift() { "$NODE" "$TFSIFT" "$@"; }; ${line}`;
    const env = this.environment({ NODE: process.execPath, TFSIFT: this.script });
    return outcomeOf(spawn("sh", ["-c", script], { cwd: this.folder, env }));
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  read(name: string): Buffer {
    return readFileSync(join(this.folder, name));
  }

  list(subfolder = "."): string[] {
    return readdirSync(join(this.folder, subfolder)).sort();
  }

  private environment(extra: Record<string, string>): NodeJS.ProcessEnv {
    return { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, TMPDIR: this.spools, ...extra };
  }
}

export async function outcomeOf(child: ChildProcessWithoutNullStreams): Promise<Outcome> {
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}
