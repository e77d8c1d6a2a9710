// The files of a Terraform project that teach the redaction and the rules. They are never exported.
import { Problem } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatBytes } from "../text/format";
import { encodingOf } from "./encoding";
import { isStateText, terraformJsonKind } from "./private-files";

export interface ProjectFile {
  /** Its path from the folder that was given. */
  name: string;
  text: string;
}

/** A file of a folder, which is read only if it teaches. */
export interface FoundFile {
  name: string;
  size: number;
  /** At most so many bytes from its start. */
  read(bytes: number): Promise<Uint8Array>;
}

const CONFIGURATION = /\.(?:tf|tofu)$/i;
const VARIABLES = /\.tfvars(?:\.json)?$/i;
const ALWAYS_TEACHES = /\.(?:(?:tf|tofu|tfvars)(?:\.json)?|tfstate(?:\.\d+)?(?:\.backup)?)$/i;
const START_BYTES = 2000;
const WHAT_TEACHES = ".tf, .tfvars or state file, and no JSON of a plan or a schema";

/** These hold other people's modules, or copies of the project's own files. */
export function isSkippedFolder(name: string): boolean {
  return [".terraform", ".git", ".terragrunt-cache", "node_modules"].includes(name);
}

export function isConfiguration({ name }: ProjectFile): boolean {
  return CONFIGURATION.test(name);
}

export function teachesByName(name: string): boolean {
  return ALWAYS_TEACHES.test(name);
}

/** It is of no use to a maintainer and full of private values, so it teaches even if it was given among the inputs. */
export function onlyTeaches(name: string, start: string): boolean {
  const json = terraformJsonKind(start);
  return VARIABLES.test(name) || isStateText(start) || json === "state" || json === "schema";
}

/** Those of a folder's files that teach, by name. Throws a `Problem` if there is none. */
export async function teachingFilesOf(folder: string, files: readonly FoundFile[]): Promise<FoundFile[]> {
  const teaching: FoundFile[] = [];
  for (const file of files) if (await teaches(file)) teaching.push(file);
  if (teaching.length === 0) throw new Problem("folder", `${folder} holds no ${WHAT_TEACHES}. Give a log as a file.`);
  return teaching.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Throws a `Problem` if one is not text, or if they are too large together. */
export async function readProject(files: readonly FoundFile[]): Promise<ProjectFile[]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.projectBytes) {
    const limit = formatBytes(LIMITS.projectBytes);
    throw new Problem("too-large", `The files to learn from hold more than ${limit}. Give one module's folder.`);
  }
  const read: ProjectFile[] = [];
  for (const file of files) read.push({ name: file.name, text: wholeText(file.name, await file.read(file.size)) });
  return read;
}

async function teaches({ name, read }: FoundFile): Promise<boolean> {
  if (teachesByName(name)) return true;
  if (!/\.json$/i.test(name)) return false;
  const start = decoded(await read(START_BYTES));
  return isStateText(start) || terraformJsonKind(start) !== undefined;
}

function wholeText(name: string, bytes: Uint8Array): string {
  const text = decoded(bytes);
  if (text.includes("\0")) {
    const advice = "Unpack it, save it as UTF-8, or for a saved plan give the output of terraform show -json.";
    throw new Problem("not-text", `${name} is not text, so nothing can be learnt from it. ${advice}`);
  }
  if (terraformJsonKind(text) === "schema" && !isJson(text)) {
    throw new Problem("damaged", `${name} is a schema that is cut short or has other text in it. Write it again.`);
  }
  return text;
}

function decoded(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
