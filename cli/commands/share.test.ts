import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { harErrors } from "../../lib/testing/har-schema";
import { EMAIL, SAMPLE_LOG } from "../../lib/testing/sample-log";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();

test("a slice by resource goes to stdout, and stderr tells its extent", async () => {
  const { stdout, stderr } = await rig.run(["share", "--resource", "widget_pool.web"], SAMPLE_LOG);
  expect(stdout).toMatch(/^\[tfsift slice, format 1: /);
  expect(stdout).not.toContain("widget_record");
  expect(stderr).toMatch(/wrote .* \(log, a slice of \d+ of 80 lines\)/);
});

test("a bundle of one finding reopens with that finding and the note", async () => {
  await rig.run(["share", "--finding", "cosmetic-diff", "--note", "It comes back.", "-o", "out.zip"], SAMPLE_LOG);
  const { stdout } = await rig.run(["analyze", "out.zip"]);
  expect(stdout).toMatch(/The reporter's note: It comes back\..*This is a slice.*1\. warning cosmetic-diff/s);
  expect(stdout).not.toContain("order-only-diff");
});

test("the format follows the output's ending, unless it is named", async () => {
  await rig.run(["share", "-o", "traffic.har"], SAMPLE_LOG);
  expect(harErrors(JSON.parse(rig.read("traffic.har").toString()))).toEqual([]);
  await rig.run(["share", "-o", "traffic.har.zip"], SAMPLE_LOG);
  expect(Object.keys(unzipSync(rig.read("traffic.har.zip")))).toEqual(["stdin.redacted.har"]);
  await rig.run(["share", "--format", "markdown", "-o", "traffic.har"], SAMPLE_LOG);
  expect(rig.read("traffic.har").toString()).toMatch(/^### Versions/);
});

test("an address may be given with a name in it that redaction replaces", async () => {
  const address = 'widget_pool.web["ops@northwind-freight.io"]';
  const log = SAMPLE_LOG.replaceAll("widget_pool.web", address);
  const { stdout } = await rig.run(["share", "--resource", address], log);
  expect(stdout).toContain('# widget_pool.web["user1@domain1.example"] will be');
});

test.each([
  [["--finding", "9"], /no finding "9". The log has 2 findings, of the rules /],
  [["--provider", "gadget"], /nothing about that provider/],
  [["--note", "Hello"], /markdown and bundle/],
])("%j is refused, and no file appears", async (args, cause) => {
  const outcome = await rig.run(["share", ...args, "-o", "out.log"], SAMPLE_LOG);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  expect(rig.list()).toEqual([]);
});

test("analyze shows a bundle under its own profile, unless another is named, and redact never does", async () => {
  await rig.run(["share", "--profile", "credentials", "--note", `Ask ${EMAIL}.`, "-o", "out.zip"], SAMPLE_LOG);
  expect((await rig.run(["analyze", "out.zip"])).stdout).toContain(`note: Ask ${EMAIL}.`);
  expect((await rig.run(["redact", "out.zip"])).stdout).not.toContain(EMAIL);
  const outcome = await rig.run(["analyze", "--profile", "standard", "out.zip"]);
  expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining("note: Ask user1@domain1.example.") });
});

test("a provider may be named by its source address", async () => {
  const { stdout } = await rig.run(["share", "--provider", "acme/widget"], SAMPLE_LOG);
  expect(stdout).toContain("/v1/queues/main-api");
});
