import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { EMAIL, SAMPLE_LOG, TOKEN } from "../../lib/testing/sample-log";
import { privateWordsIn, TENANTS } from "../../lib/testing/tenants";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();

test("a real plan leaves a short list, with nothing private in it", async () => {
  const { left, removed } = JSON.parse((await rig.run(["review", "--json", TENANTS.log, TENANTS.console])).stdout);
  expect(left.length).toBeLessThanOrEqual(150);
  expect(left).toContainEqual(expect.objectContaining({ text: "customers", count: expect.any(Number) }));
  expect(privateWordsIn(JSON.stringify(left))).toEqual([]);
  expect(removed).toContainEqual(expect.objectContaining({ text: "larkspur", count: 57, stays: 0 }));
});

test("it shows what went and what is left, and says that the output is private", async () => {
  const { status, stdout, stderr } = await rig.run(["review"], `${SAMPLE_LOG}resource "widget_pool" "ingest" {}\n`);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Tokens \(1\)\n +\(hidden\) +3× as REDACTED-token-1 +line 11\n/);
  expect(stdout).toContain(EMAIL);
  expect(stdout).toMatch(/What is left: \d+ words\n.* ingest +1× +line 81\n/s);
  expect(stderr).toContain("Keep this output private");
});

test.each([[["--verbose"]], [["--json"]]])(
  "%s prints no credential, though it is kept or in a decision",
  async (flags) => {
    const decisions = [{ action: "remove", text: `Bearer ${TOKEN}` }];
    rig.write("s.json", JSON.stringify({ format: 1, kinds: { password: false }, decisions }));
    const log = `${SAMPLE_LOG}password=ingest\n{"password":"quillon-meadow-41"}\nresource "widget_pool" "ingest" {}\n`;
    const { stdout } = await rig.run(["review", "--config", "s.json", ...flags], log);
    expect(stdout).toMatch(/REDACTED-token-1|custom1/);
    for (const credential of [TOKEN, "ingest", "quillon"]) expect(stdout).not.toContain(credential);
  },
);

test("a word that only a bundle's reproduction holds is listed", async () => {
  const plan = gunzipSync(readFileSync(TENANTS.plan)).toString().replaceAll('"Customer":', '"Backup":');
  const made = [TENANTS.log, "--repro", rig.write("plan.json", plan), "-o", "b.zip"];
  expect((await rig.run(["share", ...made])).status).toBe(0);
  const { stdout } = await rig.run(["review", "--json", "b.zip"]);
  expect(JSON.parse(stdout).left).toContainEqual(expect.objectContaining({ text: "Backup", input: 1 }));
});

test("a bundle with a reproduction is read under its own profile, and what would go is said to be in it", async () => {
  await rig.run(["share", TENANTS.log, "--profile", "strict", "--repro", TENANTS.plan, "-o", "strict.zip"]);
  const { stdout, stderr } = await rig.run(["review", "--json", "strict.zip"]);
  expect(JSON.parse(stdout).profile).toBe("strict");
  expect(stderr.includes("is still in it")).toBe(JSON.parse(stdout).removed.length > 0);
});
