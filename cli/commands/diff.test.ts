import { marked } from "marked";
import { expect, test } from "vitest";
import { log } from "../../lib/testing/drawn-log";
import { BROKEN, WORKING } from "../../lib/testing/regression";
import { EMAIL } from "../../lib/testing/sample-log";
import { TENANTS, TENANTS_UPGRADED } from "../../lib/testing/tenants";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();
const pair = () => [rig.write("good.log", WORKING), rig.write("bad.log", BROKEN)];

test("it leads with the likeliest cause, and exits 1", async () => {
  const { status, stdout } = await rig.run(["diff", ...pair()]);
  expect(status).toBe(1);
  expect(stdout).toContain("Version  acme (1.2.3 → 1.3.0)");
  expect(stdout).toMatch(
    /Likeliest cause\n.*422\.\n +Call changed +PUT \/things\/\{id\}.*\n +request size\n +good +2\n +bad +"2"/,
  );
});

test("a log is alike with itself", async () => {
  const { status, stdout } = await rig.run(["diff", "--json", TENANTS.log, TENANTS.log]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ format: 1, alike: true, lead: null, versions: [], calls: [] });
});

test("the JSON of a real upgrade has its versions and calls, with the lines of both logs", async () => {
  const { stdout } = await rig.run(["diff", "--json", TENANTS.log, TENANTS_UPGRADED, "--with-good", TENANTS.console]);
  expect(JSON.parse(stdout)).toMatchObject({
    good: { changes: 6 },
    versions: [{ name: "aws", good: "5.100.0", bad: "6.46.0" }],
    calls: [
      {
        change: "added",
        method: "GET",
        path: expect.stringMatching(/\/tags\/\{id\}$/),
        operation: "ListTagsForResource",
        rank: 1,
      },
      { change: "removed", operation: "GetBucketTagging", places: { bad: [{ input: 1 }] } },
    ],
    plan: [],
    findings: [],
  });
});

test("it compares two runs of one file: the last two, or those chosen", async () => {
  const file = rig.write("run.log", BROKEN + WORKING + WORKING);
  expect(await rig.run(["diff", file])).toMatchObject({ status: 0, stderr: expect.stringContaining("runs 2 and 3") });
  const { stdout } = await rig.run(["diff", file, "--good-run", "2", "--bad-run", "1", "--json"]);
  expect(JSON.parse(stdout).lead).toMatchObject({ summary: "Call changed: PUT /things/{id}", cause: true });
});

test("a log's text stays text, and redacted, in every form", async () => {
  const put = (note) => log`> PUT /a {"note":"${note}"}`;
  const hostile = `\u001b[2J <img src=x> \` @someone ${EMAIL}`;
  const files = [rig.write("good.log", put("")), rig.write("bad.log", put(hostile))];
  for (const form of ["--json", "--markdown", "--verbose"]) {
    const { status, stdout } = await rig.run(["diff", form, ...files]);
    expect(status).toBe(1);
    expect(stdout).not.toContain(EMAIL);
    expect(stdout).not.toContain("\u001b");
    if (form === "--markdown") expect((await marked(stdout)).replace(/<code>.*?<\/code>/g, "")).not.toMatch(/<img|@/);
  }
});

test.each([
  [["good.log"], "The file holds 1 run."],
  [["good.log", "--bad-run", "1"], "give both --good-run and --bad-run"],
  [["good.log", "bad.log", "--bad-run", "4"], "There is no run 4: the bad log holds 1 run."],
  [["good.log", "bad.log", "diary.txt"], "--with-good or --with-bad"],
  [["diary.txt", "bad.log"], "The good input holds no log, plan or error"],
])("%j is refused", async (args, message) => {
  pair();
  rig.write("diary.txt", "Dear diary\n");
  expect(await rig.run(["diff", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
