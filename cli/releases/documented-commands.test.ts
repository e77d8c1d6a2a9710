// Every command, flag and exit status in the manual of release 0.1.0, as a script would use it. Its JSON is checked with
// the saved files, `serve` in `tfsift.test.ts`, and the statuses 3 and 4 in `exit.test.ts`.
import { gunzipSync, gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { beforeEach, expect, test } from "vitest";
import { EMAIL, SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC, TOKEN } from "../../lib/testing/sample-log";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();

beforeEach(() => {
  rig.write("run.log", SAMPLE_LOG);
  rig.write("debug.log", SAMPLE_TRAFFIC);
  rig.write("plan.txt", SAMPLE_PLAN);
  rig.write("main.tf", 'resource "widget_pool" "web" {\n  zones = ["south", "north"]\n}\n');
  rig.write("run.log.gz", gzipSync(SAMPLE_LOG));
  rig.write("run.zip", zipSync({ "run.log": Buffer.from(SAMPLE_LOG) }));
  rig.write("settings.json", '{ "format": 1, "profile": "credentials" }');
});

const REDACTED = /Authorization: Bearer REDACTED-token-1\n/;
const KEEPS_EMAIL = new RegExp(EMAIL);
const LOSES_EMAIL = /"owner_email":"user1@domain1\.example"/;
const SLICE = /^\[tfsift slice, format 1: \d+ of \d+ lines\]\n/;

test.each([
  ["tfsift --version", 0, /^\d+\.\d+\.\d+\n$/],
  ["tfsift serve --help", 0, /-p, --port/],
  ["tfsift redact run.log", 0, REDACTED],
  ["tfsift redact < run.log", 0, REDACTED],
  ["cat plan.txt | tfsift redact debug.log -", 0, /REDACTED-token-1.*Plan: 0 to add/s],
  ["tfsift redact run.log.gz", 0, REDACTED],
  ["tfsift redact run.zip --workers 2", 0, REDACTED],
  ["tfsift redact -q run.log 2>&1 >clean.log", 0, /^$/],
  ["tfsift redact --quiet run.log --output clean.log && cat clean.log", 0, REDACTED],
  ["tfsift redact --profile credentials run.log", 0, KEEPS_EMAIL],
  ["tfsift redact --profile standard run.log", 0, LOSES_EMAIL],
  ["tfsift redact --profile strict run.log", 0, LOSES_EMAIL],
  ["tfsift redact --config settings.json run.log", 0, KEEPS_EMAIL],
  ["tfsift redact --config settings.json --profile standard run.log", 0, LOSES_EMAIL],
  ["tfsift redact debug.log plan.txt main.tf --out-dir clean && ls clean", 0, /^debug.*log\nmain.*tf\nplan.*txt\n$/],
  ["tfsift redact debug.log -d clean && cat clean/*", 0, REDACTED],
  ["tfsift redact run.log -o run.log", 2, /^$/],
  ["tfsift redact missing.log", 2, /^$/],
  ["tfsift analyze debug.log plan.txt main.tf", 0, /order-only-diff/],
  ["tfsift analyze -v run.log", 0, /GET .*\/v1\/queues\//],
  ["tfsift analyze --verbose --unredacted run.log", 0, /\/v1\/queues\/main-api/],
  ["tfsift analyze --json debug.log plan.txt", 0, /"input":1,"lines":\[\d+,\d+\]/],
  ["FORCE_COLOR=1 tfsift analyze run.log", 0, /\u001b\[/],
  ["tfsift analyze --fail-on error run.log", 0, /Findings/],
  ["tfsift analyze --fail-on warning run.log", 1, /Findings/],
  ["tfsift analyze --fail-on info --json run.log", 1, /"findings"/],
  ["tfsift analyze --no-such-flag run.log", 2, /^$/],
  ["tfsift share run.log", 0, REDACTED],
  ["tfsift share run.log -f log --resource widget_pool.web --resource widget_queue.jobs", 0, SLICE],
  ["tfsift share run.log --provider widget -o slice.log && cat slice.log", 0, SLICE],
  ["tfsift share run.log --finding order-only-diff", 0, SLICE],
  ['tfsift share run.log --finding 1 --format markdown --note "It returns."', 0, /It returns\..*Terraform/s],
  ["tfsift share run.log -o issue.md && cat issue.md", 0, /order-only-diff/],
  ["tfsift share run.log --format har", 0, /"version": ?"1\.2"/],
  ["tfsift share run.log -o calls.har && cat calls.har", 0, /"entries"/],
  ["tfsift share run.log -f bundle > bundle.zip && tfsift analyze bundle.zip", 0, /order-only-diff/],
  ["tfsift check run.log", 1, /^run\.log:11: token: .+$/m],
  ["tfsift redact run.log | tfsift check", 0, /^$/],
])("%s exits %d", async (line, status, output) => {
  const outcome = await rig.shell(line);
  expect(outcome).toMatchObject({ status, stdout: expect.stringMatching(output) });
  expect(outcome.stdout + outcome.stderr).not.toContain(TOKEN);
});

test.each(["redact run.log -o clean.log.gz", "share run.log -o clean.log.gz", "share run.log -f gzip > clean.log.gz"])(
  "%s writes gzip",
  async (line) => {
    await rig.shell(`tfsift ${line}`);
    expect(String(gunzipSync(rig.read("clean.log.gz")))).toMatch(REDACTED);
  },
);

test("a bundle has its entries, and its manifest its fields", async () => {
  await rig.shell('tfsift share debug.log plan.txt -o bundle.zip --note "The diff returns after each apply."');
  const entries = unzipSync(rig.read("bundle.zip"));
  expect(Object.keys(entries)).toEqual(["manifest.json", "summary.md", "inputs/1-debug.log", "inputs/2-plan.txt"]);
  expect(JSON.parse(String(Buffer.from(entries["manifest.json"])))).toMatchObject({
    format: expect.any(Number),
    tfsift: expect.any(String),
    profile: "standard",
    removed: { token: 1, email: 1 },
    slice: null,
    note: "The diff returns after each apply.",
    inputs: [
      { name: "inputs/1-debug.log", lines: SAMPLE_TRAFFIC.split("\n").length - 1 },
      { name: "inputs/2-plan.txt", lines: SAMPLE_PLAN.split("\n").length - 1 },
    ],
  });
});
