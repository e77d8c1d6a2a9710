import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { type PackedFile, SAMPLES, type Sample } from "../../workers/samples";

/** One classic script, since a worker that is started from a Blob loads its code with `importScripts`. */
export async function bundle(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: ["es2022", "safari16.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  return outputFiles[0].text;
}

/** The worker's script and the samples, by their paths. */
export async function engineFiles(root: string): Promise<Map<string, string>> {
  return new Map([
    ["worker.js", await bundle(join(root, "workers/main.ts"))],
    ...SAMPLES.map((sample): [string, string] => [`samples/${sample.id}.js`, sampleScript(root, sample)]),
  ]);
}

/** The app may load its own scripts but fetch nothing, so a sample is a script. */
function sampleScript(root: string, { id, files }: Sample): string {
  const packed = files.map(
    (name): PackedFile => ({ name, base64: readFileSync(join(root, "corpus", id, name), "base64") }),
  );
  return `self.packedSample = ${JSON.stringify(packed)};\n`;
}

export function fingerprint(contents: Iterable<string | Uint8Array>): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 12);
}
