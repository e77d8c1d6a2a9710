import { appendFileSync, statSync, writeFileSync } from "node:fs";
import type { Pack } from "../../lib/packs/pack";
import type { PrivateFolder } from "../private-folder";
import { runProgram } from "../programs";
import type { Status } from "../status";
import { type Ending, runChild } from "./child";
import type { Invocation } from "./invocation";
import { withLogging, withoutLogging } from "./logging";

export const RAW_FILES = {
  log: "debug.log",
  console: "console.txt",
  saved: "tfplan",
  plan: "plan.json",
  schema: "schema.json",
} as const;

export function runCommand(
  { program, args, folder, plan }: Invocation,
  raw: PrivateFolder,
  packs: readonly Pack[],
): Promise<Ending> {
  const logPath = raw.file(RAW_FILES.log);
  writeFileSync(logPath, "", { mode: 0o600 });
  const savesPlan = plan !== undefined && plan.file === undefined;
  const added = savesPlan ? args.toSpliced(plan.position + 1, 0, `-out=${raw.file(RAW_FILES.saved)}`) : args;
  const env = withLogging(process.env, folder, logPath, packs);
  return runChild(program, added, { env, consolePath: raw.file(RAW_FILES.console), hidesTrailer: savesPlan });
}

/** Asks for the versions and, of a plan, for its JSON and the schema. None of these reaches an API or writes the state. */
export async function gather(invocation: Invocation, raw: PrivateFolder, status: Status): Promise<void> {
  const { program, folderArgs, isTerragrunt, plan } = invocation;
  const ask = async (...args: string[]): Promise<string> => {
    status.show(`asking for ${args[0]}`);
    const { status: code, stdout } = await runProgram(program, [...folderArgs, ...args], {
      env: withoutLogging(process.env),
    });
    return code === 0 ? stdout : "";
  };
  const save = (name: string, json: string): void => {
    if (json.startsWith("{")) writeFileSync(raw.file(name), json, { mode: 0o600 });
  };

  // Terragrunt would run the project's hooks for it, and its log has the versions too.
  if (!isTerragrunt) appendFileSync(raw.file(RAW_FILES.console), `\n${await ask("version")}`);
  if (!plan) return;
  save(RAW_FILES.plan, await ask("show", "-json", plan.file ?? raw.file(RAW_FILES.saved)));
  if (!isTerragrunt) save(RAW_FILES.schema, await ask("providers", "schema", "-json"));
}

/** Those of these files that have been written. */
export function rawPaths(raw: PrivateFolder, ...names: string[]): string[] {
  return names.map((name) => raw.file(name)).filter((path) => statSync(path, { throwIfNoEntry: false })?.size);
}
