import { lstatSync, readFileSync, statSync } from "node:fs";
import { unzipSync } from "fflate";
import { Problem } from "../../lib/base/errors";
import { readManifest } from "../../lib/share/manifest";
import type { RunOptions } from "../options";
import { guardDestination, STDOUT } from "../output";
import { filesRead } from "../session";

/** Where the bundle goes. It is asked before the command runs, and again after, since the command may make files too. */
export function destinationOf(options: RunOptions): string {
  const { output = freeName(), force } = options;
  if (output === STDOUT)
    throw new Problem("bad-request", "Standard output is the command's own. Name a file for the bundle.");
  guardDestination(output, filesRead([], options));
  const existing = statSync(output, { throwIfNoEntry: false });
  if (!force && existing?.isFile() && existing.size > 0 && !isBundle(output)) {
    throw new Problem("bad-request", `${output} exists, and is no bundle. Name another file, or add --force.`);
  }
  return output;
}

function freeName(): string {
  let name = "tfsift-report.zip";
  for (let copy = 2; lstatSync(name, { throwIfNoEntry: false }); copy++) name = `tfsift-report-${copy}.zip`;
  return name;
}

function isBundle(path: string): boolean {
  try {
    const files = unzipSync(readFileSync(path), { filter: ({ name }) => name === "manifest.json" });
    return Boolean(readManifest(new TextDecoder().decode(files["manifest.json"])));
  } catch {
    return false;
  }
}
