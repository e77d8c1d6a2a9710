// Each case forges one thing in a bundle that tfsift made.
import { strToU8 } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { exportFiles } from "../../testing/exports";
import { openTenants } from "../../testing/open-tenants";
import { configText, REPRO_FILES, stateText } from "../project";
import { readReproduction } from "./bundle";

let genuine: Record<string, string>;

beforeAll(async () => {
  genuine = await exportFiles(await openTenants(), { format: "bundle", repro: 2 });
});

const read = (files) =>
  readReproduction(
    Object.entries(files).map(([name, text]) => ({ name, size: text.length, read: () => [strToU8(text)] })),
  );

function forged(change) {
  const [config, state] = [REPRO_FILES.config, REPRO_FILES.state].map((name) => JSON.parse(genuine[name]));
  change({ config, state, role: Object.values(config.resource.aws_iam_role)[0], aws: config.provider.aws[0] });
  return { ...genuine, [REPRO_FILES.config]: JSON.stringify(config), [REPRO_FILES.state]: JSON.stringify(state) };
}

const set = (part, fields) => (parts) => Object.assign(parts[part], fields);
const expression = (text) => `$\{${text}}`;

test("a genuine reproduction is written again as it was", async () => {
  const { project, expected } = await read(genuine);
  expect(configText(project)).toBe(genuine[REPRO_FILES.config]);
  const objectsOf = (state) => new Set(JSON.parse(state).resources);
  expect(objectsOf(stateText(project))).toEqual(objectsOf(genuine[REPRO_FILES.state]));
  expect(expected.changes).toHaveLength(6);
});

test("one that was unzipped and zipped again on a Mac is read", async () => {
  const inFolder = Object.entries(genuine).map(([name, text]) => [`report/${name}`, text]);
  const litter = { "__MACOSX/repro/._README.md": "", "report/repro/.DS_Store": "" };
  expect(await read({ ...Object.fromEntries(inFolder), ...litter })).toEqual(await read(genuine));
});

test.each([
  ["a function", set("role", { description: expression('file("secret.txt")') }), /expression/],
  ["a directive", set("role", { description: "%{ if true }x%{ endif }" }), /expression/],
  ["an expression as a key", set("role", { tags: { [expression("path.cwd")]: "x" } }), /expression/],
  ["an expression in a provider", set("aws", { region: expression("path.cwd") }), /expression/],
  ["a module", set("config", { module: { a: { source: "./a" } } }), /"module"/],
  ["a local value", set("config", { locals: { a: 1 } }), /"locals"/],
  ["an output", set("config", { output: { a: { value: 1 } } }), /"output"/],
  ["an ephemeral resource", set("config", { ephemeral: { aws_lambda_invocation: { a: {} } } }), /"ephemeral"/],
  ["a backend", ({ config }) => Object.assign(config.terraform, { backend: { local: {} } }), /"backend"/],
  ["a cloud block", ({ config }) => Object.assign(config.terraform, { cloud: {} }), /"cloud"/],
  ["a provisioner", set("role", { provisioner: [{ "local-exec": { command: "true" } }] }), /"provisioner"/],
  ["for_each", set("role", { for_each: { a: 1 } }), /"for_each"/],
  ["a condition", set("role", { lifecycle: { precondition: {} } }), /"precondition"/],
  ["a call to ignore", set("role", { lifecycle: { ignore_changes: ['file("x")'] } }), /plain name/],
  ["a dynamic block", set("aws", { endpoints: { dynamic: { a: { for_each: [1] } } } }), /dynamic/],
  ["an external program", set("config", { data: { external: { a: { program: ["true"] } } } }), /runs programs/],
  ["a local file", set("config", { data: { local_file: { a: { filename: "x" } } } }), /uses files/],
  ["a remote state", set("config", { data: { terraform_remote_state: { a: {} } } }), /uses files/],
  ["a program under another provider", set("config", { data: { external: { a: { provider: "aws" } } } }), /programs/],
  ["an unlisted provider", set("config", { data: { widget_pool: { a: {} } } }), /does not list/],
  ["a file of credentials", set("aws", { shared_credentials_files: ["x"] }), /shared_credentials_files/],
  ["a profile", set("aws", { profile: "default" }), /"profile"/],
  ["a nested program", set("aws", { kubernetes: [{ exec: { command: "true" } }] }), /"kubernetes"/],
  ["another proxy", set("aws", { https_proxy: "http://proxy.example" }), /"https_proxy"/],
  ["a look-up of metadata", set("aws", { skip_metadata_api_check: false }), /skip_metadata/],
  ["a path under a harmless name", set("aws", { key: "~/key.pem" }), /"key"/],
  ["a socket", set("aws", { host: "unix:///tmp/x.sock" }), /"host"/],
  ["a file outside the folder", set("role", { filename: "../x" }), /outside/],
  [
    "a provider's name that is a path",
    ({ config }) => Object.assign(config.terraform.required_providers, { "../x": { source: "a/../x" } }),
    /source is malformed/,
  ],
  [
    "a provider under another's name",
    ({ config }) => Object.assign(config.terraform.required_providers.aws, { source: "hashicorp/external" }),
    /source is malformed/,
  ],
  [
    "an expression in an import",
    ({ config }) => {
      const to = `aws_iam_role.${Object.keys(config.resource.aws_iam_role)[0]}`;
      config.import = [{ to, id: expression("path.cwd") }];
    },
    /expression/,
  ],
  ["a module in the state", ({ state }) => Object.assign(state.resources[0], { module: "module.a" }), /"module"/],
  [
    "another provider in the state",
    ({ state }) => Object.assign(state.resources[0], { provider: 'provider["hashicorp/local"]' }),
    /its state/,
  ],
])("%s is refused", async (_, change, reason) => {
  await expect(read(forged(change))).rejects.toThrow(reason);
});

test.each([
  ["repro/override.tf", /file too many/],
  ["repro/.terraformrc", /file too many/],
  ["again/repro/main.tf.json", /file too many/],
  ["repro/../../x", /leads out/],
  ["/tmp/x", /leads out/],
  ["C:\\x", /leads out/],
])("an entry %s is refused", async (name, reason) => {
  await expect(read({ ...genuine, [name]: "{}" })).rejects.toThrow(reason);
});

test("an expression is seen through JSON's escapes", async () => {
  const config = genuine[REPRO_FILES.config].replace('"description": "', '"description": "\\u0024\\u007bpath.cwd}');
  await expect(read({ ...genuine, [REPRO_FILES.config]: config })).rejects.toThrow(/expression/);
});

test.each([
  ["an escaped template", set("role", { description: `$${expression("aws:username")}` })],
  ["an API's path", set("role", { path: "/service/" })],
  ["a tag that is named like a setting", set("aws", { default_tags: [{ tags: { profile: "/web" } }] })],
  ["a check that is skipped", set("aws", { skip_credentials_validation: true, s3_use_path_style: true })],
])("%s is allowed", async (_, change) => {
  const files = forged(change);
  expect(JSON.parse(configText((await read(files)).project))).toEqual(JSON.parse(files[REPRO_FILES.config]));
});

test("a bundle without a reproduction, or with part of one, says so", async () => {
  await expect(read({ "manifest.json": "{}" })).rejects.toThrow(/holds no reproduction/);
  const { [REPRO_FILES.state]: _, ...rest } = genuine;
  await expect(read(rest)).rejects.toThrow(/terraform.tfstate is missing/);
});
