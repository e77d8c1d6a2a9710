import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Pack } from "../../lib/packs/pack";
import { debugSwitchOf } from "../../lib/packs/providers";
import type { Environment } from "../programs";

const PROJECT_FILE = /\.(?:tf|tofu|hcl)(?:\.json)?$/;
const NOT_THE_OWNERS = /^(?:\..*|node_modules)$/;
const DEPTH = 6;

/** Logs to that file, with the switch of each provider that the project uses. A switch that the user has set stays. */
export function withLogging(
  env: NodeJS.ProcessEnv,
  folder: string,
  logPath: string,
  packs: readonly Pack[] = [],
): NodeJS.ProcessEnv {
  const switches = [...providersIn(folder, DEPTH)].flatMap((name) => {
    const { variables = {}, writesFiles } = debugSwitchOf(name, packs) ?? {};
    return writesFiles ? [] : Object.entries(variables);
  });
  const level = (name: string): string => (/^(?:trace|json)$/i.test(env[name] ?? "") ? (env[name] as string) : "DEBUG");
  return {
    ...Object.fromEntries(switches),
    ...env,
    TF_LOG: level("TF_LOG"),
    // Each of these would overrule `TF_LOG`.
    ...Object.fromEntries(
      ["TF_LOG_CORE", "TF_LOG_PROVIDER"].filter((name) => env[name]).map((name) => [name, level(name)]),
    ),
    TF_LOG_PATH: logPath,
  };
}

/** The lock file names them all. Terragrunt may have yet to write it, so blocks count too. */
function providersIn(folder: string, depth: number, used = new Set<string>()): Set<string> {
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (depth > 1 && !NOT_THE_OWNERS.test(entry.name)) providersIn(path, depth - 1, used);
      } else if (PROJECT_FILE.test(entry.name)) {
        const blocks = readFileSync(path, "utf8").matchAll(
          /\b(?:provider|resource|data)\s+"(?:[^"\s]*\/)?([a-z\d-]+)/g,
        );
        for (const [, name] of blocks) used.add(name);
      }
    }
  } catch {
    // What cannot be read here, Terraform cannot read either, and it says so better.
  }
  return used;
}

/** For the commands that only read the plan: they must not write to a log of the user's, nor ask for news of a release. */
export function withoutLogging(env: Environment): Environment {
  const kept = Object.entries(env).filter(([name]) => !/^TF_(?:LOG|CLI_ARGS)/.test(name));
  return { ...Object.fromEntries(kept), CHECKPOINT_DISABLE: "1" };
}
