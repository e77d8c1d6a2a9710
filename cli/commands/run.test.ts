// A shell script stands in for Terraform here. `e2e/terraform` runs the real one.
import { once } from "node:events";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, expect, test } from "vitest";
import { SAMPLE_PLAN, SAMPLE_TRAFFIC, TOKEN } from "../../lib/testing/sample-log";
import { TENANTS } from "../../lib/testing/tenants";
import { CommandRig, outcomeOf } from "../testing/rig";

const rig = new CommandRig();

afterEach(() => {
  const left = readdirSync(rig.spools);
  for (const name of left) rmSync(join(rig.spools, name), { recursive: true });
  expect(left, "the raw files are gone").toEqual([]);
});

/** `script` runs after the log is written. Each call's arguments go to the file `calls`. */
function terraform(script = "cat plan.txt") {
  rig.write("raw.log", SAMPLE_TRAFFIC);
  rig.write("plan.txt", SAMPLE_PLAN);
  const asked = "version) echo Terraform v1.9.5; exit;; providers) exit 1;; show) cat shown.json; exit;;";
  rig.write(
    "terraform",
    `#!/bin/sh\necho "$*" >> calls\ncase $1 in ${asked} esac\ncat raw.log >> "$TF_LOG_PATH"\n${script}\n`,
  );
  chmodSync(join(rig.folder, "terraform"), 0o755);
}

const run = (line, stdin = "", env = {}) => rig.run(["run", ...line.split(" ")], stdin, env);
const calls = () => rig.read("calls").toString().trim().split("\n");
const unzipped = (name) =>
  Object.fromEntries(Object.entries(unzipSync(rig.read(name))).map(([path, bytes]) => [path, strFromU8(bytes)]));

test("the console, the prompt and the status are the command's, and the bundle is redacted", async () => {
  terraform('cat plan.txt; printf "\\033[1mEnter a value: "; read answer; echo "got $answer"; echo oh >&2; exit 7');
  const child = rig.start(["run", "--", "./terraform", "apply", "-no-color"]);
  let shown = "";
  child.stdout.on("data", (chunk) => {
    shown += chunk;
    if (shown.endsWith("Enter a value: ")) child.stdin.end("no\n");
  });
  const { status, stderr } = await outcomeOf(child);
  expect({ status, shown }).toEqual({ status: 7, shown: `${SAMPLE_PLAN}\u001b[1mEnter a value: got no\n` });
  expect(stderr).toMatch(/^oh\n.*order-only-diff.*removed \d+ values.*tfsift review tfsift-report.zip/s);
  expect(calls()).toEqual(["apply -no-color", "version"]);
  expect(JSON.stringify([unzipped("tfsift-report.zip"), stderr])).not.toContain(TOKEN);
});

test("a plan is saved where only the user can read it, and gives a reproduction", async () => {
  terraform(`gunzip < ${TENANTS.log} > "$TF_LOG_PATH"; gunzip < ${TENANTS.console}; gunzip < ${TENANTS.plan} > shown.json
    ls -ld "$(dirname "$TF_LOG_PATH")" > mode`);
  expect(await run("-o b.zip -- ./terraform plan")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("all that a replay needs"),
  });
  expect(rig.read("mode").toString()).toMatch(/^drwx------/);
  expect(calls()[0]).toMatch(new RegExp(`^plan -out=${rig.spools}/`));
  expect(Object.keys(unzipped("b.zip")).filter((name) => /json$/.test(name))).toEqual([
    "manifest.json",
    "repro/main.tf.json",
    "repro/expected.json",
  ]);
  await run("-o b.zip --no-repro -- ./terraform plan");
  expect(Object.keys(unzipped("b.zip")).filter((name) => /json$/.test(name))).toEqual(["manifest.json"]);
});

test("it learns which values are sensitive from the project and from the variables that are given", async () => {
  const values = ["calm blue harbour", "seven red kites", "an old stone gate", "slow green river"];
  terraform(`printf '  + note = "%s"\\n' ${values.map((it) => `"${it}"`).join(" ")} "plain words here"`);
  rig.write("main.tf", [..."abcd"].map((name) => `variable "${name}_motto" {\n  sensitive = true\n}\n`).join(""));
  rig.write("terraform.tfvars", `a_motto = "${values[0]}"\n`);
  rig.write("eu.values", `b_motto = "${values[1]}"\n`);
  const command = ["./terraform", "apply", "-var-file=eu.values", "-var", `c_motto=${values[2]}`];
  await rig.run(["run", "--profile", "credentials", "-o", "b.zip", "--", ...command], "", {
    TF_VAR_d_motto: values[3],
  });
  const files = unzipped("b.zip");
  expect(Object.keys(files)).toHaveLength(4);
  expect([...values, "plain words here"].filter((it) => JSON.stringify(files).includes(it))).toEqual([
    "plain words here",
  ]);
});

test("the user's own saved plan is read, and no second one is asked for", async () => {
  terraform();
  await run("-- ./terraform plan -out mine");
  expect(calls()).toEqual(expect.arrayContaining(["plan -out mine", "show -json mine"]));
});

test("a remote plan is not saved", async () => {
  terraform();
  mkdirSync(join(rig.folder, ".terraform"));
  rig.write(".terraform/terraform.tfstate", '{"backend": {"type": "cloud"}}');
  await run("-- ./terraform plan");
  expect(calls()).toEqual(["plan", "version"]);
});

test("it sets the switches of the providers in use, but not the user's own, nor one that writes raw files", async () => {
  terraform("env > variables");
  const names = ["hashicorp/vault", "oracle/oci", "vmware/vsphere"];
  rig.write(".terraform.lock.hcl", names.map((name) => `provider "registry.terraform.io/${name}" {}\n`).join(""));
  await run("-- ./terraform apply", "", { OCI_GO_SDK_DEBUG: "i", TF_LOG_PROVIDER: "error" });
  const variables = rig.read("variables").toString().split("\n");
  expect(variables.filter((it) => /^(?:TF_LOG(?!_PATH)|TERRAFORM_V|OCI|VSPHERE|OS_DEBUG)/.test(it)).sort()).toEqual([
    "OCI_GO_SDK_DEBUG=i",
    "TERRAFORM_VAULT_LOG_BODY=true",
    "TF_LOG=DEBUG",
    "TF_LOG_PROVIDER=DEBUG",
  ]);
});

test("a signal reaches the command once, which ends in its own time, and the bundle is still written", async () => {
  terraform(
    "trap 'echo signal >> calls; stop=1' TERM; echo ready; until [ $stop ]; do sleep 0.1; done; sleep 0.3; exit 1",
  );
  const child = rig.start(["run", "-o", "b.zip", "--", "./terraform", "apply"]);
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await outcomeOf(child)).toMatchObject({ status: 1 });
  expect(calls()).toEqual(["apply", "signal"]);
  expect(rig.list()).toContain("b.zip");
});

test("a signal after the command has ended leaves nothing", async () => {
  terraform();
  rig.write("slow", '#!/bin/sh\n[ "$1" = version ] && kill -INT $PPID && exec sleep 30\nexec ./terraform "$@"\n');
  chmodSync(join(rig.folder, "slow"), 0o755);
  expect(await run("-o b.zip -- ./slow apply")).toMatchObject({ status: 130 });
  expect(rig.list()).not.toContain("b.zip");
});

test("if the bundle cannot be written, the raw log is kept, and its place is told", async () => {
  terraform("rmdir out");
  mkdirSync(join(rig.folder, "out"));
  const { status, stderr } = await run("-q -o out/b.zip -- ./terraform apply");
  const [, path] = /holds secrets: (.*)/.exec(stderr);
  expect([status, readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual([2, SAMPLE_TRAFFIC, 0o600]);
  rmSync(dirname(path), { recursive: true });
});

test("no file is overwritten unasked, and a refusal comes before the command runs", async () => {
  terraform();
  rig.write("tfsift-report.zip", "mine");
  expect(await run("-o tfsift-report.zip -- ./terraform apply")).toMatchObject({ status: 2 });
  expect(await run("-o nowhere/b.zip -- ./terraform apply")).toMatchObject({ status: 2 });
  expect(rig.list()).not.toContain("calls");
  await run("-- ./terraform apply");
  expect(rig.read("tfsift-report.zip").toString()).toBe("mine");
  expect(rig.list()).toContain("tfsift-report-2.zip");
  await run("--force -o tfsift-report.zip -- ./terraform apply");
  expect(unzipped("tfsift-report.zip")).toHaveProperty(["manifest.json"]);
});

test("a program that is missing, or writes no log, is said to be so", async () => {
  expect(await run("-- ./absent plan")).toMatchObject({ status: 2, stderr: expect.stringContaining("Cannot run") });
  expect(await run("-- false")).toMatchObject({ status: 1, stderr: expect.stringContaining("wrote no log") });
});
