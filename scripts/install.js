// Installs the dependencies unless they are there. It is plain JavaScript because it runs before anything else can.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const ROOT = new URL("..", import.meta.url);

function readJson(path) {
  const file = new URL(path, ROOT);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

const manifest = readJson("package.json");
const upToDate = Object.entries(manifest.devDependencies).every(
  ([name, version]) => readJson(`node_modules/${name}/package.json`)?.version === version,
);

if (!upToDate) {
  console.error("Installing tfsift's build tools. This is needed once, and takes a minute or two.");
  // Without scripts, `prepare` does not build here what the caller is about to build. The other flags undo what an
  // outer `npm install --global`, `--omit=dev` or `npm pack --dry-run` hands down.
  const undo = "--include=dev --global=false --location=project --prefix=. --dry-run=false";
  const command = `npm ci --ignore-scripts --no-audit --no-fund ${undo}`;
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
