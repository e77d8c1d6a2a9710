// Builds the app into out/. Set TFSIFT_BASE_PATH to tie it to one path, such as /tfsift.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle, engineFiles, fingerprint } from "./app/bundles";
import { withPolicy } from "./app/policy";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(ROOT, "out");

function buildPage(engineFolder: string): void {
  rmSync(OUT, { recursive: true, force: true });
  execFileSync(process.execPath, [createRequire(import.meta.url).resolve("next/dist/bin/next"), "build"], {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", TFSIFT_ENGINE: engineFolder },
  });
  // The app has one route and no links, so Next's other pages and its data for navigation are never asked for.
  for (const name of readdirSync(OUT)) {
    if (/^(404|_not-found)|\.txt$/.test(name)) rmSync(join(OUT, name), { recursive: true });
  }
  write("index.html", withPolicy(readFileSync(join(OUT, "index.html"), "utf8")));
}

async function buildServiceWorker(): Promise<void> {
  const files = readdirSync(OUT, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(OUT, path)).isFile())
    .sort();
  const version = fingerprint(files.map((path) => readFileSync(join(OUT, path))));
  const assets = files.filter((path) => path !== "index.html").map((path) => path.replaceAll(sep, "/"));
  write("service-worker.js", await bundle(join(ROOT, "workers/offline.ts"), { VERSION: version, ASSETS: assets }));
}

function write(path: string, text: string): void {
  mkdirSync(dirname(join(OUT, path)), { recursive: true });
  writeFileSync(join(OUT, path), text);
}

const engine = await engineFiles(ROOT);
// A page must never meet the worker of another version, so the folder is named after its contents.
const engineFolder = `engine/${fingerprint(engine.values())}/`;
buildPage(engineFolder);
for (const [path, text] of engine) write(engineFolder + path, text);
await buildServiceWorker();
