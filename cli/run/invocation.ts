// What a command line of Terraform, OpenTofu or Terragrunt is going to do.
import { existsSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { at, parseValue, textOf } from "../../lib/repro/value";

export interface Invocation {
  program: string;
  args: string[];
  /** The project's folder. */
  folder: string;
  /** The arguments that make another subcommand work in that folder. */
  folderArgs: string[];
  /** The values of `-var` and of `-var-file`. */
  variables: string[];
  variableFiles: string[];
  isTerragrunt: boolean;
  /** Only for the plan of one project on this machine: the position of `plan`, and the file that the user saves it to. */
  plan: { position: number; file: string | undefined } | undefined;
}

const SUBCOMMAND = /^(?:plan|apply|destroy|import|refresh|init|validate|test|show|state|output|console|workspace)$/;
const FOLDER_OPTION = /^--?(?:chdir|(?:terragrunt-)?working-dir)(?:=(.*))?$/s;
const MANY_UNITS = /^(?:run-all|stack|graph|--all|-a|--graph)$/;
const HELP_OPTION = /^--?h(?:elp)?$/;

export function readInvocation([program, ...args]: readonly string[], env: NodeJS.ProcessEnv): Invocation {
  const folderOption = optionsOf(args, FOLDER_OPTION).at(-1);
  const folder = resolve(folderOption?.value ?? ".");
  const position = args.findIndex((arg) => SUBCOMMAND.test(arg));
  const isOnePlan = args[position] === "plan" && !args.some((arg) => MANY_UNITS.test(arg) || HELP_OPTION.test(arg));
  const fromEnvironment =
    `${env.TF_CLI_ARGS ?? ""} ${env[`TF_CLI_ARGS_${args[position]}`] ?? ""}`.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const valuesOf = (name: string): string[] =>
    optionsOf(
      [...fromEnvironment.map((arg) => arg.replace(/["']/g, "")), ...args],
      new RegExp(`^--?${name}(?:=(.*))?$`, "s"),
    ).map(({ value }) => value);
  return {
    program,
    args,
    folder,
    folderArgs: folderOption?.args ?? [],
    variables: valuesOf("var"),
    variableFiles: valuesOf("var-file"),
    isTerragrunt: /^terragrunt/i.test(basename(program)),
    plan: isOnePlan && !runsRemotely(folder, env) ? { position, file: valuesOf("out").at(-1) } : undefined,
  };
}

/** A value follows `=`, or is the next argument. */
function optionsOf(args: readonly string[], option: RegExp): { value: string; args: string[] }[] {
  return args.flatMap((arg, index) => {
    const match = option.exec(arg);
    if (!match) return [];
    const own = args.slice(index, index + (match[1] === undefined ? 2 : 1));
    return [{ value: match[1] ?? own[1] ?? "", args: own }];
  });
}

/** There, saving a plan either fails, or leaves a run that somebody could apply. */
function runsRemotely(folder: string, env: NodeJS.ProcessEnv): boolean {
  const path = resolve(folder, env.TF_DATA_DIR ?? ".terraform", "terraform.tfstate");
  return (
    existsSync(path) && /^(?:remote|cloud)$/.test(textOf(at(parseValue(readFileSync(path, "utf8")), "backend", "type")))
  );
}
