// Builds the app into `out` and the command into `dist`. With `--if-changed`, only if a source has changed since.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildCommand } from "./build-command";
import { thirdPartyNotices } from "./notices";
import { ROOT, succeeds } from "./run";

const SOURCE_FOLDERS = ["app", "cli", "components", "corpus", "lib", "public", "scripts", "workers"];
const SETTINGS_FILE = /^(?:package(?:-lock)?\.json|tsconfig\.json|(?:next|postcss)\.config\.\w+)$/;
const STAMP = join(ROOT, "dist", ".sources");

function sourceFiles(): string[] {
  const settings = readdirSync(ROOT).filter((name) => SETTINGS_FILE.test(name));
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  return [...settings, ...sources]
    .filter((path) => !path.endsWith(".test.ts") && statSync(join(ROOT, path)).isFile())
    .sort();
}

function digestOfSources(): string {
  const hash = createHash("sha256").update(process.env.TFSIFT_BASE_PATH ?? "");
  for (const path of sourceFiles()) hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest("hex");
}

function isBuilt(): boolean {
  return (
    [STAMP, join(ROOT, "out", "index.html")].every(existsSync) && readFileSync(STAMP, "utf8") === digestOfSources()
  );
}

if (!process.argv.includes("--if-changed") || !isBuilt()) {
  await buildCommand();
  if (!succeeds("tsx scripts/build-app.ts")) process.exit(1);
  // In `out`, so that it goes with the app to a host as well as into the tarball.
  writeFileSync(join(ROOT, "out", "third-party-notices.txt"), await thirdPartyNotices());
  writeFileSync(STAMP, digestOfSources());
}
