// From `run` against a mock to `replay` without it.
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { findPlugin } from "../../cli/replay/plugin-files";
import { expect } from "../support/test";
import { needs, PLUGINS, test } from "./desk";
import { GITLAB_TOKEN } from "./gitlab-mock";

const LOG = "inputs/1-debug.log";
const REPLAY = `tfsift replay --plugin-dir ${PLUGINS}`;
const TOPIC = `
variable "customer" { default = "Larkspur" }
resource "gitlab_topic" "claims" {
  name        = "\${lower(var.customer)}-claims"
  title       = "\${var.customer} claims"
  description = "Kestrel intake for \${var.customer} "
}`;

const gitlabProgram = () => findPlugin([PLUGINS], "gitlabhq/gitlab", undefined).path;

/** The token and the API's address are in the environment alone. */
async function setUp(desk, gitlab, tool, blocks) {
  needs(tool, "gitlab");
  for (const registry of ["registry.terraform.io", "registry.opentofu.org"]) {
    mkdirSync(desk.path(`mirror/${registry}/gitlabhq/gitlab/16.4.1`), { recursive: true });
    symlinkSync(dirname(gitlabProgram()), desk.path(`mirror/${registry}/gitlabhq/gitlab/16.4.1/linux_amd64`));
  }
  desk.write(
    "main.tf",
    `terraform {\n required_providers {\n gitlab = { source = "gitlabhq/gitlab" }\n }\n}\n${blocks}\n`,
  );
  Object.assign(desk.env, { GITLAB_TOKEN, GITLAB_BASE_URL: gitlab.url });
  expect(await desk.run(`${tool} init -plugin-dir=mirror`)).toMatchObject({ status: 0 });
}

async function reportFalseDiff(desk, gitlab) {
  await setUp(desk, gitlab, "terraform", TOPIC);
  await desk.run("terraform apply -auto-approve");
  await desk.run("tfsift run -o b.zip -- terraform plan");
  await gitlab.stop();
}

async function replayed(desk, line, env = {}) {
  const { status, stdout, stderr } = await desk.run(`${line} --json`, { env });
  return { status, stderr, ...JSON.parse(stdout || "{}") };
}

for (const tool of ["terraform", "tofu"]) {
  test(`${tool}: a false diff is captured, reproduced, and gone once the answer is corrected`, async ({
    desk,
    gitlab,
  }) => {
    await setUp(desk, gitlab, tool, TOPIC);
    const refusal = await desk.run(`tfsift run -o apply.zip -- ${tool} apply`, { stdin: "no\n" });
    expect(refusal).toMatchObject({ status: 1, stdout: expect.stringContaining("Enter a value") });
    expect(gitlab.requests).not.toContain("POST /topics");
    expect(await desk.run(`tfsift run -o apply.zip -- ${tool} apply`, { stdin: "yes\n" })).toMatchObject({ status: 0 });

    const state = readFileSync(desk.path("terraform.tfstate"), "utf8");
    gitlab.requests.length = 0;
    const alone = await desk.run(`${tool} plan -detailed-exitcode`);
    const callsAlone = gitlab.requests.splice(0).sort();
    const captured = await desk.run(`tfsift run -- ${tool} plan -detailed-exitcode`);
    expect(captured.status).toBe(2);
    expect(captured.stdout.trim()).toBe(alone.stdout.replace(/Note: You didn't use the -out.*/s, "").trim());
    expect(captured.stderr).toContain("cosmetic-diff");
    expect(gitlab.requests.sort()).toEqual(callsAlone);
    expect(readFileSync(desk.path("terraform.tfstate"), "utf8")).toBe(state);
    expect(readdirSync(desk.path("tmp"))).toEqual([]);
    expect(JSON.stringify(desk.unzip("tfsift-report.zip"))).not.toMatch(/larkspur|kestrel|farquhar|glpat/i);
    await gitlab.stop();

    const replay = await replayed(desk, `${REPLAY} tfsift-report.zip`);
    expect(replay).toMatchObject({ status: 0, reproduced: true, changes: 1, requests: { missed: 0 } });
    desk.rewrite("tfsift-report.zip", "fixed.zip", LOG, (log) => log.replace(/description\\?": ?\\?"[^"\\]*/g, "$& "));
    expect(await replayed(desk, `${REPLAY} fixed.zip`)).toMatchObject({
      status: 1,
      changes: 0,
      requests: { missed: 0 },
    });
    expect(readdirSync(desk.path("tmp"))).toEqual([]);
  });
}

test("a provider's error is reproduced", async ({ desk, gitlab }) => {
  await setUp(desk, gitlab, "terraform", TOPIC);
  await desk.run("terraform apply -auto-approve");
  gitlab.readAnswer = [200, { id: "73019" }];
  expect(await desk.run("tfsift run -o b.zip -- terraform plan")).toMatchObject({ status: 1 });
  await gitlab.stop();
  const replay = await replayed(desk, `${REPLAY} b.zip`);
  expect(replay).toMatchObject({ status: 0, errors: [{ summary: expect.stringContaining("cannot unmarshal") }] });
});

test("a provider's panic is reproduced", async ({ desk, gitlab }) => {
  await setUp(desk, gitlab, "terraform", 'data "gitlab_project" "claims" { id = "58213" }');
  expect(await desk.run("tfsift run -o b.zip -- terraform plan")).toMatchObject({ status: 1 });
  await gitlab.stop();
  expect(await replayed(desk, `${REPLAY} b.zip`)).toMatchObject({
    status: 0,
    crashes: [expect.stringContaining("nil pointer")],
  });
});

test("a request that was not recorded is listed beside the nearest that was", async ({ desk, gitlab }) => {
  await reportFalseDiff(desk, gitlab);
  desk.rewrite("b.zip", "other.zip", LOG, (log) => log.replaceAll("/api/v4/topics/", "/api/v4/subjects/"));
  const { status, stdout } = await desk.run(`${REPLAY} other.zip`);
  expect(status).toBe(1);
  expect(stdout).toMatch(/GET \S+\/topics\/\d+\n +nearest: GET \S+\/subjects\/\d+\n +They differ in the path/);
  expect(stdout).toContain("no proof of a fix");
});

test("a provider is installed only when it is named, and one's own build is used when it is overridden", async ({
  desk,
  gitlab,
}) => {
  await reportFalseDiff(desk, gitlab);
  desk.write(
    "home/.terraformrc",
    `provider_installation {\n filesystem_mirror { path = "${desk.path("mirror")}" }\n}\n`,
  );
  expect(await replayed(desk, "tfsift replay b.zip")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unasked"),
  });
  expect(await replayed(desk, "tfsift replay b.zip --provider gitlabhq/gitlab")).toMatchObject({ status: 0 });
  const absent = await replayed(desk, "tfsift replay b.zip --provider gitlabhq/gitlab@99.0.0");
  expect(absent).toMatchObject({ status: 2, stderr: expect.stringContaining("99.0.0 could not be installed") });

  mkdirSync(desk.path("build"));
  symlinkSync(gitlabProgram(), desk.path("build/terraform-provider-gitlab"));
  desk.write(
    "home/.terraformrc",
    `provider_installation {\n dev_overrides { "gitlabhq/gitlab" = "${desk.path("build")}" }\n}\n`,
  );
  expect(await replayed(desk, "tfsift replay b.zip")).toMatchObject({ status: 0, providers: [{ used: null }] });
});

test("a provider that was started by hand is attached, and a kept folder plans by hand", async ({ desk, gitlab }) => {
  await reportFalseDiff(desk, gitlab);
  const serve = async () => {
    const server = desk.start("tfsift", ["replay", "b.zip", "--serve", "--keep", "work"]);
    const [variables] = await once(server.stdout, "data");
    desk.write("provider.sh", variables);
    return server;
  };
  const first = await serve();
  first.kill();
  await once(first, "close");

  const provider = desk.start("sh", ["-c", `. ./provider.sh && exec ${gitlabProgram()} -debug 2>provider.log`]);
  let running: string;
  for await (const line of createInterface(provider.stdout)) {
    running = /TF_REATTACH_PROVIDERS='(.*)'/.exec(line)?.[1];
    if (running) break;
  }
  const env = { TF_REATTACH_PROVIDERS: running };
  expect(await replayed(desk, "tfsift replay b.zip", env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--serve"),
  });
  expect(await replayed(desk, "tfsift replay b.zip --keep work", env)).toMatchObject({ status: 0, reproduced: true });

  await serve();
  desk.write("by-hand.sh", ". work/variables.sh && terraform -chdir=work plan -detailed-exitcode");
  expect(await desk.run("sh by-hand.sh")).toMatchObject({ status: 2 });
});

test("text that looks like an expression stays text in Terraform", async ({ desk, gitlab }) => {
  await reportFalseDiff(desk, gitlab);
  desk.write("secret.txt", "the maintainer's secret");
  const call = `{file(\\"${desk.path("secret.txt")}\\")}`;
  const title = `"title": "$$${call} $$$${call} $$$$${call} %%%{if true}x%%{endif} %$$${call}"`;
  desk.rewrite("b.zip", "forged.zip", "repro/main.tf.json", (config) => config.replace(/"title": ".*"/, () => title));
  const { stdout } = await desk.run(`${REPLAY} forged.zip --keep work`);
  expect(stdout).toContain("secret.txt");
  expect(stdout).not.toContain("maintainer's secret");
  expect(existsSync(desk.path("work/tfplan"))).toBe(true);
});
