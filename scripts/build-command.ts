import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { ROOT } from "./run";

/** Some dependencies are CommonJS, and ask for Node's own modules with `require`. */
const REQUIRE_SHIM = 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';

/** Bundles the command with all that it depends on. It is split, so that a subcommand loads only what it uses. */
export async function buildCommand(folder: string = join(ROOT, "dist")): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["cli/tfsift.ts", "cli/worker.ts"],
    outdir: folder,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    banner: { js: REQUIRE_SHIM },
    // Names stay, so that the frames printed for a bug can be read.
    minifyWhitespace: true,
    lineLimit: 200,
    logLevel: "warning",
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildCommand();
