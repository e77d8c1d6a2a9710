// What a run learns from, beside the files that `--learn-from` names.
import { resolve } from "node:path";
import { Problem } from "../../lib/base/errors";
import type { ProjectFile } from "../../lib/source/project";
import type { PrivateFolder } from "../private-folder";
import type { Environment } from "../programs";
import { projectOf } from "../project";
import { Status } from "../status";
import { RAW_FILES, rawPaths } from "./capture";
import type { Invocation } from "./invocation";

/** To be read after the command, which may have written a state. One that cannot be read is named, and the rest still teach. */
export async function teachingFiles(
  invocation: Invocation,
  raw: PrivateFolder,
  env: Environment,
): Promise<ProjectFile[]> {
  const { folder, variableFiles } = invocation;
  const paths = [
    folder,
    ...variableFiles.map((it) => resolve(folder, it)),
    ...rawPaths(raw, RAW_FILES.plan, RAW_FILES.schema),
  ];
  const files = [givenVariables(invocation, env)];
  for (const path of paths) {
    try {
      files.push(...(await projectOf({ learnFrom: [path] })));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // A Terragrunt unit may have no such file of its own.
      if (error.code !== "folder")
        new Status().note(`learnt nothing from ${path}, so review with care. ${error.message}`);
    }
  }
  return files;
}

/** A sensitive variable's value is often in no file. */
function givenVariables({ variables }: Invocation, env: Environment): ProjectFile {
  const fromEnvironment = Object.entries(env).flatMap(([name, value]) =>
    name.startsWith("TF_VAR_") ? [`${name.slice("TF_VAR_".length)}=${value}`] : [],
  );
  const lines = [...fromEnvironment, ...variables].map((assignment) =>
    assignment.replace(/=(.*)/s, (_, value) => ` = ${/^\s*[[{]/.test(value) ? value : JSON.stringify(value)}\n`),
  );
  return { name: "given.tfvars", text: lines.join("") };
}
