import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Finished, findOnPath } from "../../cli/programs";
import { findPlugin } from "../../cli/replay/plugin-files";
import { ROOT } from "../../scripts/run";
import { test as base } from "../support/test";
import { type GitlabMock, startGitlab } from "./gitlab-mock";

export const PLUGINS = process.env.TFSIFT_PLUGIN_DIR ?? "";
const TFSIFT = join(ROOT, "dist", "tfsift.js");

/** A folder, an environment of its own, and the built command. */
export class Desk {
  readonly folder = mkdtempSync(join(tmpdir(), "tfsift-desk-"));
  readonly env: Record<string, string> = {
    PATH: process.env.PATH ?? "",
    HOME: this.path("home"),
    TMPDIR: this.path("tmp"),
    CHECKPOINT_DISABLE: "1",
  };
  private readonly children: ChildProcessWithoutNullStreams[] = [];

  constructor() {
    for (const name of ["home", "tmp"]) mkdirSync(this.path(name));
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string | Uint8Array): void {
    writeFileSync(this.path(name), content);
  }

  start(program: string, args: readonly string[], env: Record<string, string> = {}): ChildProcessWithoutNullStreams {
    const [path, ...rest] = program === "tfsift" ? [process.execPath, TFSIFT, ...args] : [program, ...args];
    const child = spawn(path, rest, { cwd: this.folder, env: { ...this.env, ...env } as NodeJS.ProcessEnv });
    this.children.push(child);
    return child;
  }

  /** The words of `line` are the program and its arguments. */
  async run(line: string, { stdin = "", env = {} } = {}): Promise<Finished> {
    const [program, ...args] = line.split(" ");
    const child = this.start(program, args, env);
    child.stdin.end(stdin);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  unzip(name: string): Record<string, string> {
    const files = Object.entries(unzipSync(readFileSync(this.path(name))));
    return Object.fromEntries(files.map(([path, bytes]) => [path, strFromU8(bytes)]));
  }

  /** Writes a copy of a bundle in which one file is changed. */
  rewrite(from: string, to: string, file: string, change: (text: string) => string): void {
    const files = this.unzip(from);
    const changed = change(files[file]);
    if (changed === files[file]) throw new Error(`${file} did not change.`);
    this.write(
      to,
      zipSync(
        Object.fromEntries(Object.entries({ ...files, [file]: changed }).map(([path, it]) => [path, strToU8(it)])),
      ),
    );
  }

  clear(): void {
    for (const child of this.children) child.kill();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const test = base.extend<{ desk: Desk; gitlab: GitlabMock }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const desk = new Desk();
    await use(desk);
    desk.clear();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  gitlab: async ({}, use) => {
    const mock = await startGitlab();
    await use(mock);
    await mock.stop();
  },
});

/** Skips the test, with a notice, unless the tool and these providers are there. */
export function needs(tool: string, ...providers: string[]): void {
  const hasProvider = (name: string): unknown => existsSync(PLUGINS) && findPlugin([PLUGINS], `any/${name}`, undefined);
  const lacking = [...(findOnPath([tool]) ? [] : [tool]), ...providers.filter((name) => !hasProvider(name))];
  if (lacking.length > 0) console.error(`SKIPPED for want of ${lacking.join(", ")}: ${test.info().title}`);
  test.skip(lacking.length > 0);
}
