import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { SAMPLE_LOG } from "../lib/testing/sample-log";
import { TENANTS, TENANTS_PROJECT } from "../lib/testing/tenants";
import { CommandRig } from "./testing/rig";

const rig = new CommandRig();
const VALUE = "lantern-meadow-quietly";
const DECLARED = 'variable "hook_shared" {\n  sensitive = true\n}\n';
const LOG = `${SAMPLE_LOG}sent ${VALUE}\n`;

function writeProject(folder = "project") {
  mkdirSync(join(rig.folder, folder, "modules"), { recursive: true });
  rig.write(`${folder}/modules/variables.tf`, `# A remark of the owner's.\n${DECLARED}`);
  rig.write(`${folder}/terraform.tfvars`, `hook_shared = "${VALUE}"\n`);
  rig.write("run.log", LOG);
}

test("a folder teaches under every profile, and the bundle has the log alone", async () => {
  writeProject();
  expect((await rig.shell("tfsift redact --profile credentials run.log")).stdout).toContain(VALUE);
  const { stderr } = await rig.shell("tfsift share --profile credentials --learn-from project run.log -o b.zip");
  expect(stderr).toContain("Other secrets 1");
  const files = Object.entries(unzipSync(rig.read("b.zip")));
  expect(JSON.parse(Buffer.from(Object.fromEntries(files)["manifest.json"]).toString()).removed.secret).toBe(1);
  expect(files.filter(([name]) => name.startsWith("inputs/"))).toHaveLength(1);
  expect(Buffer.concat(files.map(([, bytes]) => bytes)).toString()).not.toMatch(/lantern|remark|hook_shared/);
});

test("a file or a pipe teaches, whatever its name", async () => {
  writeProject();
  const line = "tfsift redact --profile credentials --learn-from project/modules/variables.tf --learn-from /dev/stdin";
  expect((await rig.shell(`cat project/terraform.tfvars | ${line} run.log`)).stdout).toContain("sent REDACTED-secret");
});

test.each([".terraform", ".git"])("%s is skipped", async (name) => {
  writeProject(`project/${name}`);
  const { status, stderr } = await rig.shell("tfsift redact --learn-from project run.log");
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("project holds no .tf") });
});

test.each([
  ["--learn-from absent", /Cannot read absent/],
  ["--learn-from packed.tf", /packed\.tf is not text/],
  ["--learn-from schema.json", /schema\.json is a schema that is cut short/],
  ["--learn-from project -o project/terraform.tfvars", /input/],
])("%s is refused", async (flags, message) => {
  writeProject();
  rig.write("packed.tf", gzipSync(DECLARED));
  rig.write("schema.json", '{"format_version":"1.0","provider_schemas":{"a":');
  expect(await rig.shell(`tfsift redact run.log ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(rig.read("project/terraform.tfvars").toString()).toContain(VALUE);
});

test("a real project's sensitive variables go from its plan's log", async () => {
  const variables = readFileSync(join(TENANTS_PROJECT, "terraform.tfvars"), "utf8");
  const values = [...variables.matchAll(/^(?:sftp_passphrase|licence_holder|hook_shared) *= "(.+)"/gm)].map(
    ([, it]) => it,
  );
  const held = async (...flags) => {
    const { stdout } = await rig.run(["redact", "--profile", "credentials", ...flags, TENANTS.log]);
    return values.filter((value) => stdout.includes(value));
  };
  expect(await held()).not.toEqual([]);
  expect(await held("--learn-from", TENANTS_PROJECT)).toEqual([]);
});
