import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { copyReply } from "../../lib/share/copy";
import { openTexts } from "../../lib/testing/open";
import { EMAIL, SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC } from "../../lib/testing/sample-log";
import { THREE_RUNS } from "../../lib/testing/three-runs";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();
const CONTROL_CODE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/;

test("the readable report has versions, findings, false diffs, the pinned diff, calls and what is missing", async () => {
  const { status, stdout } = await rig.run(["analyze"], SAMPLE_LOG);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Terraform 1\.9\.5 on linux_amd64\nProvider widget 1\.4\.0\n1 run \(plan\): succeeded, 9\.0 s\n/,
  );
  expect(stdout).toMatch(/\d\. warning cosmetic-diff\n.*Cause .*Workaround .*Evidence .*\(lines? \d+/s);
  expect(stdout).toContain("update   widget_record.www (false diff)");
  expect(stdout).toContain("update   widget_queue.jobs\n");
  expect(stdout).toMatch(/~ protocol = "TCP" -> "tcp" +<- \d\. cosmetic-diff/);
  expect(stdout).toContain("/v1/records/main-www  lines ");
  expect(stdout).toMatch(/missing +Configuration/);
});

test("with no plan it says what could not be checked, and the command to run", async () => {
  const { stdout } = await rig.run(["analyze"], SAMPLE_TRAFFIC);
  expect(stdout).toMatch(/None, from the rules that could be checked\.\n +\d+ rules could not be checked: no plan\./);
  expect(stdout).toContain("terraform plan -no-color > plan.txt");
});

test("--json counts the arguments as inputs, also after an archive of several files", async () => {
  const archive = zipSync({ "a.txt": Buffer.from("prose\n"), "b.log": Buffer.from(SAMPLE_TRAFFIC) });
  const { stdout } = await rig.run(["analyze", "--json", rig.write("logs.zip", archive), "-"], SAMPLE_PLAN);
  const { exchanges, findings } = JSON.parse(stdout);
  expect(exchanges[0].request).toMatchObject({ input: 0, entry: 1 });
  expect(findings[0].evidence.some(({ input, entry }) => input === 1 && entry === undefined)).toBe(true);
});

test("--reply prints what the app's Copy reply gives, and never real values", async () => {
  const { stdout } = await rig.run(["analyze", "--reply"], SAMPLE_LOG);
  expect(stdout).toBe(await copyReply(await openTexts([SAMPLE_LOG])));
  expect(stdout).toContain("`cosmetic-diff`");
  expect((await rig.run(["analyze", "--reply", "--unredacted"], SAMPLE_LOG)).status).toBe(2);
});

test("real values are shown only with --unredacted", async () => {
  const log = SAMPLE_LOG.replace("/v1/pools/main-web", `/v1/pools/main-web?owner=${EMAIL}`);
  expect((await rig.run(["analyze"], log)).stdout).toContain("owner=user1@domain1.example");
  expect((await rig.run(["analyze", "--unredacted"], log)).stdout).toContain(`owner=${EMAIL}`);
});

test.each([
  ["error", 0],
  ["warning", 1],
  ["info", 1],
])("with warnings, --fail-on %s exits %i and still prints the report", async (severity, status) => {
  const outcome = await rig.run(["analyze", "--fail-on", severity], SAMPLE_LOG);
  expect(outcome).toMatchObject({ status, stdout: expect.stringContaining("cosmetic-diff") });
});

test.each(["--verbose", "--json"])("control codes in a log never reach the terminal with %s", async (flag) => {
  const codes = "\u0007\u009b2J\u202e\u0008\u001bc";
  const log = SAMPLE_LOG.replace("/v1/records/", `/v1/${codes}/`).replace(
    '"TCP" -> "tcp"',
    `"A${codes}" -> "a${codes}"`,
  );
  const { stdout } = await rig.run(["analyze", "--unredacted", flag], log);
  expect(stdout).toContain("\\u009b");
  expect(stdout).not.toMatch(CONTROL_CODE);
});

test("NO_COLOR turns off even forced colours", async () => {
  expect((await rig.run(["analyze"], SAMPLE_LOG, { FORCE_COLOR: "1" })).stdout).toContain("\u001b[33mwarning");
  expect((await rig.run(["analyze"], SAMPLE_LOG, { FORCE_COLOR: "1", NO_COLOR: "1" })).stdout).not.toContain("\u001b");
});

test("an error that no rule explains comes before the findings", async () => {
  const log = `${SAMPLE_LOG}\nError: The pool is odd\n\n  with widget_pool.web,\n  on main.tf line 1:\n\nTry later.\n`;
  const { stdout } = await rig.run(["analyze"], log);
  expect(stdout).toMatch(/The plan failed\n {2}Error: The pool is odd.*\n +widget_pool\.web, lines .*Findings/s);
});

test("of many resources with the same finding, a few are listed and one is shown, unless --verbose", async () => {
  const change = (name) => `  # widget_record.${name} will be updated in-place
  ~ resource "widget_record" "${name}" {
      ~ protocol = "TCP" -> "tcp"
    }
`;
  const plan = `Terraform will perform the following actions:\n\n${[..."abcdefghi"].map(change).join("\n")}`;
  const { stdout } = await rig.run(["analyze"], plan);
  expect(stdout.match(/\(false diff\)/g)).toHaveLength(3);
  expect(stdout.match(/~ resource/g)).toHaveLength(1);
  expect(stdout).toContain("and 6 more, which --verbose lists");
  expect((await rig.run(["analyze", "--verbose"], plan)).stdout.match(/~ resource/g)).toHaveLength(9);
});

test("--json has each run, and what was applied without a plan", async () => {
  const { runs, applied } = JSON.parse((await rig.run(["analyze", "--json"], THREE_RUNS)).stdout);
  expect(runs).toMatchObject([
    { command: "apply", outcome: "succeeded", input: 0, lines: [1, 7] },
    { command: "apply", outcome: "failed", error: "no room for b" },
    { command: "plan", outcome: "cancelled" },
  ]);
  expect(applied).toMatchObject([
    { address: "acme_thing.a", action: "create", outcome: "completed", run: 0 },
    { address: "acme_thing.b", action: "create", outcome: "failed", run: 1 },
  ]);
});

test("the runs are listed, and --run reports on one of them", async () => {
  const all = (await rig.run(["analyze"], THREE_RUNS)).stdout;
  expect(all).toMatch(/1\. apply +succeeded.*\n +2\. apply +failed .*no room for b.*\n +3\. plan +cancelled/);
  const first = (await rig.run(["analyze", "--run", "1"], THREE_RUNS)).stdout;
  expect(first).toContain("acme_thing.a");
  expect(first).not.toContain("acme_thing.b");
  expect(await rig.run(["analyze", "--run", "4"], THREE_RUNS)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("holds 3 runs"),
  });
});

test("it says where the time went, and --json gives the durations", async () => {
  const { stdout } = await rig.run(["analyze"], THREE_RUNS);
  expect(stdout).toMatch(/Time of run 2, the slowest\n +Of 3\.1 s, 3\.0 s \(97%\) went to work on resources/);
  expect(stdout).toMatch(/Longest chain +3\.0 s +acme_thing\.b/);
  const { time } = JSON.parse((await rig.run(["analyze", "--json"], THREE_RUNS)).stdout).runs[1];
  expect(time.spent).toContainEqual({ on: "resources", duration: 3040 });
  expect(time).toMatchObject({
    phases: [
      { name: "start-up", duration: 40 },
      { name: "apply", duration: 3080 },
    ],
    resources: [{ address: "acme_thing.b", duration: 3040 }],
    chain: [{ kind: "resource", name: "acme_thing.b", duration: 3040 }],
  });
});
