// Providers on the maintainer's disk.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, sep } from "node:path";
import { unzipSync } from "fflate";
import { Problem } from "../../lib/base/errors";
import { isExecutable } from "../programs";
import { attempt } from "../system";

export interface PluginFile {
  path: string;
  version: string | undefined;
}

/** A mirror's layout has five levels, and a project's `.terraform/providers` two more. */
const DEPTH = 8;
const VERSION = /\d+\.\d+\.\d+(?:-[a-z\d.]+)?/gi;
const PLATFORM = /(?:linux|darwin|windows|freebsd)_(?:amd64|arm64|arm|386)/;
const OWN_PLATFORM = `${process.platform.replace("win32", "windows")}_${process.arch.replace("x64", "amd64")}`;

/** In any layout, and under any namespace: that of `source` and that `version` come first, and then the newest. */
export function findPlugin(
  folders: readonly string[],
  source: string,
  version: string | undefined,
): PluginFile | undefined {
  const [namespace, name] = source.split("/").slice(-2);
  const isNamed = (path: string): boolean => basename(path).split(/[_.]/)[0] === `terraform-provider-${name}`;
  const rank = (it: PluginFile): number =>
    2 * Number(it.path.split(sep).includes(namespace)) + 4 * Number(it.version === version);
  return folders
    .flatMap((folder) => attempt(`Cannot read the folder ${folder}`, () => filesIn(realpathSync(folder), DEPTH)))
    .filter((path) => isNamed(path) && (path.endsWith(".zip") || isExecutable(path)))
    .filter((path) => (PLATFORM.exec(path)?.[0] ?? OWN_PLATFORM) === OWN_PLATFORM)
    .map((path) => ({ path, version: path.split(sep).slice(-3).join("/").match(VERSION)?.at(-1) }))
    .sort((a, b) => rank(b) - rank(a) || (b.version ?? "").localeCompare(a.version ?? "", "en", { numeric: true }))[0];
}

function filesIn(folder: string, depth: number): string[] {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
    return depth > 1 && name !== ".git" ? filesIn(path, depth - 1) : [];
  });
}

/** `providers mirror` writes zip files. Gives the program's path. */
export function unpacked(path: string, folder: string): string {
  if (!path.endsWith(".zip")) return path;
  const [program] = Object.values(
    unzipSync(readFileSync(path), { filter: ({ name }) => name.startsWith("terraform-provider-") }),
  );
  if (!program) throw new Problem("bad-request", `${path} holds no provider.`);
  const target = join(folder, basename(path, ".zip"));
  mkdirSync(folder, { recursive: true });
  writeFileSync(target, program, { mode: 0o700 });
  return target;
}

/** The maintainer's own configuration of Terraform or OpenTofu. */
export function cliConfigPath(): string | undefined {
  const folder = process.env.APPDATA;
  const usual = folder
    ? [join(folder, "terraform.rc"), join(folder, "tofu.rc")]
    : [join(homedir(), ".terraformrc"), join(homedir(), ".tofurc")];
  return [process.env.TF_CLI_CONFIG_FILE ?? usual].flat().find(existsSync);
}

/** Folders by the provider's source. */
export function devOverrides(config: string): Map<string, string> {
  const block = /\bdev_overrides\s*\{([^}]*)\}/.exec(config.replace(/^\s*(?:#|\/\/).*|\/\*.*?\*\//gm, ""))?.[1] ?? "";
  return new Map(Array.from(block.matchAll(/"([^"]+)"\s*=\s*"([^"]+)"/g), ([, source, folder]) => [source, folder]));
}
