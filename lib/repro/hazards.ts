// What in a configuration could reach beyond a replay. The builder leaves it out, and the guard refuses it.
import { entriesOf, isFields, itemsOf, leavesOf, textOf, type Value } from "./value";

/** Their purpose is to run programs, or to read and write files, and they do so during a plan. */
const HOST_PROVIDERS = new Set([
  "terraform",
  "external",
  "local",
  "archive",
  "template",
  "shell",
  "toolbox",
  "ansible",
  "packer",
  "ssh",
  "remote",
  "sops",
  "kustomization",
]);
const HOST_DATA_SOURCE = /_(?:exec|command|script|shell|external|local|template|remote_state)$|_path_documents$/;

const HOST_SETTING =
  /(?:^|_)(?:exec|commands?|cmd|process|programs?|scripts?|helpers?|binary|plugins?|files?|filename|paths?|dirs?|directory|profile|kubeconfig|credentials|bundle|proxy|socket|ssh|cli|msi|imds|metadata|oidc|workload_identity|in_cluster|assume_role|auth_login)(?:_|$)/;
const HARMLESS_SETTING = /^(?:skip|disable)_|path_style$|^(?:base|url|api|context)_(?:path|prefix)$/;
/** Their keys are the owner's, and their values only ever go to the API. */
const FREE_FORM_SETTING = /(?:^|_)(?:tags|labels)$/;
const FILE_ARGUMENT =
  /(?:^|_)(?:files?|filename|file_?path|source|source_dir|(?:local|config|output)_path|chart|kubeconfig)$/;
const OUTSIDE_PATH = /^(?:[/\\~]|[a-z]:[/\\]|file:)|(?:^|[/\\])\.\.(?:[/\\]|$)/i;
const OTHER_SCHEME = /^(?!https?:)[a-z][a-z\d+.-]*:\/\/|^unix:/i;

/** Whether planning it could run a program or touch a file. */
export function usesHost({ mode, type }: { mode: string; type: string }, provider: string): boolean {
  return (
    HOST_PROVIDERS.has(provider) ||
    HOST_PROVIDERS.has(type.split("_")[0]) ||
    (mode === "data" && HOST_DATA_SOURCE.test(type))
  );
}

/** Whether a provider's setting could run a program, read a file, fetch credentials or get around the proxy. */
export function isHazardousSetting(name: string, value: Value): boolean {
  const isOff = value === null || /^(?:false|0)$/.test(textOf(value)) || value === "";
  if (/^skip_metadata/.test(name)) return isOff;
  if (isOff || (FREE_FORM_SETTING.test(name) && (isFields(value) || Array.isArray(value)))) return false;
  if (HARMLESS_SETTING.test(name)) return leavesOf(value).some(({ text }) => text.includes(".."));
  if (HOST_SETTING.test(name.toLowerCase())) return true;
  if (typeof value === "string") return OUTSIDE_PATH.test(value.trim()) || OTHER_SCHEME.test(value.trim());
  return (
    itemsOf(value).some((item) => isHazardousSetting(name, item)) ||
    entriesOf(value).some(([key, item]) => isHazardousSetting(key, item))
  );
}

/** Whether a resource's argument names a file outside the folder that Terraform runs in. */
export function isOutsidePath(text: string, key: string): boolean {
  return FILE_ARGUMENT.test(key) && OUTSIDE_PATH.test(text);
}
