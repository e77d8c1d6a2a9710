// Which program stands for each provider. The bundle only asks: the maintainer has it, names it or confirms it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { Problem } from "../../lib/base/errors";
import { nameOfSource, type Provider } from "../../lib/repro/project";
import type { ReplayOptions } from "../options";
import { runProgram } from "../programs";
import type { Status } from "../status";
import { cliConfigPath, devOverrides, findPlugin, type PluginFile, unpacked } from "./plugin-files";

export interface Plugin {
  provider: Provider;
  /** None for one that is running already. */
  program: string | undefined;
  version: string | undefined;
}

export interface Search extends Pick<ReplayOptions, "pluginDir" | "provider"> {
  /** Terraform or OpenTofu. */
  tool: string;
  /** For what is installed or unpacked. */
  folder: string;
  /** The names of those that are running already. */
  attached: readonly string[];
  status: Status;
}

interface Requirement {
  source: string;
  version: string | undefined;
}

const REQUIREMENT = /^((?:[\w.:-]+\/)?[\w-]+\/[\w-]+)(?:@v?([\w.+-]+))?$/;
/** An installation sees nothing of the bundle, and needs the maintainer's way to the registry. */
const INSTALL_VARIABLES = /^(?:(?:https?|no)_proxy|SSL_CERT_(?:FILE|DIR)|SystemRoot|TMPDIR)$/i;

export async function choosePlugins(providers: readonly Provider[], search: Search): Promise<Plugin[]> {
  const named = (search.provider ?? []).map((text) => requirementOf(text, providers));
  const plugins: Plugin[] = [];
  for (const provider of providers) {
    const own = named.find(({ source }) => nameOfSource(source) === provider.name);
    const file = search.attached.includes(provider.name) ? undefined : await fileOf(provider, own, search);
    plugins.push({ provider, program: file && unpacked(file.path, search.folder), version: file?.version });
  }
  return plugins;
}

function requirementOf(text: string, providers: readonly Provider[]): Requirement {
  const [, source, version] = REQUIREMENT.exec(text) ?? [];
  if (source && providers.some(({ name }) => name === nameOfSource(source))) return { source, version };
  const sources = providers.map((it) => it.source).join(" or ");
  throw new Problem(
    "bad-request",
    `--provider ${text} is none of this bundle's. Give ${sources}, with or without @VERSION.`,
  );
}

async function fileOf(provider: Provider, named: Requirement | undefined, search: Search): Promise<PluginFile> {
  const { pluginDir = [] } = search;
  const wanted = { source: named?.source ?? provider.source, version: named?.version ?? provider.version };
  const local = findPlugin(pluginDir, wanted.source, wanted.version);
  if (local && (named?.version ?? local.version) === local.version) return local;
  if (named) return install(wanted, search);
  const built = findPlugin(overriddenFolders(provider.name), wanted.source, undefined);
  if (built) return built;
  if (pluginDir.length === 0 && (await isConfirmed(wanted))) return install(wanted, search);

  const lack =
    pluginDir.length > 0 ? `There is no terraform-provider-${provider.name} in ${pluginDir.join(" or ")}. ` : "";
  throw new Problem(
    "bad-request",
    `${lack}This bundle needs the provider ${label(wanted)}, and none is installed unasked. ` +
      `Give --plugin-dir with a folder that has it, or, if you trust it, --provider ${wanted.source}.`,
  );
}

function overriddenFolders(name: string): string[] {
  const path = cliConfigPath();
  const overrides = [...devOverrides(path ? readFileSync(path, "utf8") : "")];
  return overrides.flatMap(([source, folder]) => (nameOfSource(source) === name ? [folder] : []));
}

async function isConfirmed(wanted: Requirement): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const answer = await terminal.question(
    `The bundle asks for the provider ${label(wanted)}. Install and run it? [y/N] `,
  );
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

async function install(wanted: Requirement, { tool, folder, status }: Search): Promise<PluginFile> {
  const name = nameOfSource(wanted.source);
  const cwd = join(folder, name);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "main.tf.json"), JSON.stringify({ terraform: { required_providers: { [name]: wanted } } }));
  status.note(`installing ${label(wanted)}`);
  const own = Object.entries(process.env).filter(([variable]) => INSTALL_VARIABLES.test(variable));
  const env = { ...Object.fromEntries(own), HOME: cwd, TF_CLI_CONFIG_FILE: cliConfigPath(), CHECKPOINT_DISABLE: "1" };
  const { stderr } = await runProgram(tool, ["init", "-input=false", "-no-color"], { cwd, env });
  const file = findPlugin([cwd], wanted.source, wanted.version);
  if (!file) throw new Problem("bad-request", `${label(wanted)} could not be installed.\n${stderr.trimEnd()}`);
  return file;
}

function label({ source, version }: Requirement): string {
  return version ? `${source} ${version}` : source;
}
