import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./run";

const ENTRY_POINTS = ["cli/tfsift.ts", "cli/worker.ts", "workers/main.ts", "workers/offline.ts", "app/page.tsx"];
/** These get into the page through Next or the style sheet, though no script of ours imports them. */
const IMPLICIT_PACKAGES = [
  "next",
  "react-dom",
  "scheduler",
  "@swc/helpers",
  "tailwindcss",
  "@fontsource-variable/inter",
  "@fontsource-variable/jetbrains-mono",
];
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const OPENING = `tfsift's app and command include code or fonts of the packages below, each under its own licence.

tldts includes the Public Suffix List (https://publicsuffix.org/list/), which is under the
Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).`;

/** The licence of every package that is bundled into the app or the command. Minifying drops their comments. */
export async function thirdPartyNotices(): Promise<string> {
  const folders = new Set([...(await importedPackages()), ...IMPLICIT_PACKAGES.map((name) => `node_modules/${name}`)]);
  const notices = [...folders].sort().map((folder) => noticeOf(join(ROOT, folder)));
  return `${[OPENING, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`;
}

async function importedPackages(): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRY_POINTS,
    outdir: "unwritten",
    write: false,
    metafile: true,
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    external: ["next", "*.css"],
    logLevel: "error",
  });
  return Object.keys(metafile.inputs).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []);
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice|copyright)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  const credit = `By ${author?.name ?? author ?? "its authors"}. The package has no licence file.`;
  return `${name} ${version} (${license})\n\n${texts.join("\n\n") || credit}`;
}
