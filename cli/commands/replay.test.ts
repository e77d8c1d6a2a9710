// A shell script stands in for Terraform here, and notes how it is run. `e2e/terraform` runs the real one.
import { chmodSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { beforeEach, expect, test } from "vitest";
import { exportBytes } from "../../lib/testing/exports";
import { openTenants } from "../../lib/testing/open-tenants";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();
const bundle = await exportBytes(await openTenants(), { format: "bundle", repro: 2 });
const text = { type: "string", optional: true };
const attributes = { access_key: text, secret_key: text, tenant: { type: "string", required: true } };
const SCHEMAS = {
  provider_schemas: { "registry.terraform.io/hashicorp/aws": { provider: { block: { attributes } } } },
};

function program(name, script) {
  chmodSync(join(rig.folder, rig.write(name, `#!/bin/sh\n${script}\n`)), 0o755);
}

beforeEach(() => {
  rig.write("b.zip", bundle);
  mkdirSync(join(rig.folder, "plugins"));
  for (const name of ["aws", "github"]) program(`plugins/terraform-provider-${name}`, "");
  program(
    "terraform",
    `echo "$1" >> ${rig.folder}/calls; export -p > ${rig.folder}/variables
    case $1 in providers) echo '${JSON.stringify(SCHEMAS)}';; plan) : > tfplan;; show) echo '{}';; esac`,
  );
});

const replay = (line, env = {}) => rig.run(["replay", "--tool", "./terraform", ...line.split(" ")], "", env);

test("it only plans, with an empty environment and home, and leaves nothing", async () => {
  const own = { AWS_SECRET_ACCESS_KEY: "mine", TF_CLI_ARGS: "mine", NO_PROXY: "mine", HOME: "/mine" };
  const { status, stdout } = await replay("b.zip --plugin-dir plugins --env WIDGET_ZONE=north --json", own);
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { format: 1, reproduced: false, changes: 0 }]);
  expect(rig.read("calls").toString()).toBe("providers\nplan\nshow\n");
  const variables = rig.read("variables").toString().replace(/['"]/g, "");
  expect(variables).not.toContain("mine");
  for (const set of [
    `HOME=${rig.spools}/`,
    "WIDGET_ZONE=north",
    "AWS_EC2_METADATA_DISABLED=true",
    "HTTPS_PROXY=http://127.0.0.1:",
  ])
    expect(variables).toContain(set);
  expect(readdirSync(rig.spools)).toEqual([]);
});

test("the provider gets dummies for a way to sign in, and for what its schema requires", async () => {
  await replay("b.zip --plugin-dir plugins --keep work");
  const dummy = expect.stringMatching(/^d+$/);
  const [settings] = JSON.parse(rig.read("work/main.tf.json").toString()).provider.aws;
  expect(settings).toMatchObject({ access_key: dummy, secret_key: dummy, tenant: dummy });
});

test.each([
  ["b.zip", /none is installed unasked/],
  ["b.zip --provider acme/widget", /none of this bundle's/],
  ["b.zip --plugin-dir plugins --keep plugins", /not empty/],
  ["b.zip --plugin-dir plugins --env NO_PROXY=*", /confinement/],
  ["forged.zip --plugin-dir plugins", /refused: its configuration has "module"/],
  ["old.zip --plugin-dir plugins", /holds no reproduction/],
  ["cut.zip --plugin-dir plugins", /damaged|cut short/],
  ["terraform", /not a bundle/],
])("%s exits 2, and runs nothing", async (line, reason) => {
  const files = unzipSync(bundle);
  const config = strFromU8(files["repro/main.tf.json"]).replace("{", '{"module": {"a": {"source": "./a"}},');
  rig.write("forged.zip", zipSync({ ...files, "repro/main.tf.json": strToU8(config) }));
  rig.write("old.zip", readFileSync(new URL("../../lib/share/fixtures/bundle-1.zip", import.meta.url)));
  rig.write("cut.zip", bundle.subarray(0, bundle.length / 2));
  expect(await replay(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  expect(rig.list()).not.toContain("calls");
});
