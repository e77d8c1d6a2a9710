import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { DEFAULT_SETTINGS, serializeSettings, withDecision } from "../../lib/redact/settings";
import { EMAIL, SAMPLE_LOG, TOKEN } from "../../lib/testing/sample-log";
import { CommandRig, outcomeOf } from "../testing/rig";

const rig = new CommandRig();
const REDACTED = SAMPLE_LOG.replaceAll(TOKEN, "REDACTED-token-1").replace(EMAIL, "user1@domain1.example");
const CHATTER = "2025-02-03T10:00:02.000Z [DEBUG] ReferenceTransformer: nothing to see in this line\n";

test("a pipe in gives the redacted log out, and a summary without values on stderr", async () => {
  const { status, stdout, stderr } = await rig.run(["redact"], SAMPLE_LOG);
  expect({ status, stdout }).toEqual({ status: 0, stdout: REDACTED });
  expect(stderr).toMatch(/removed \d+ values from 80 lines \(standard profile\): Tokens 1, Emails 1/);
  expect(stderr).not.toContain(TOKEN);
});

test("gzip of several members goes in, and a name that ends in .gz gets gzip out", async () => {
  const members = Buffer.concat([gzipSync(SAMPLE_LOG.slice(0, 500)), gzipSync(SAMPLE_LOG.slice(500))]);
  const outcome = await rig.run(["redact", "-q", rig.write("run", members), "-o", "clean.log.gz"]);
  expect(outcome).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(gunzipSync(rig.read("clean.log.gz")).toString()).toBe(REDACTED);
});

test("several inputs share their placeholders, each in a file of its own", async () => {
  const inputs = [rig.write("plan.txt", `The word ${TOKEN} alone.\n`), rig.write("debug.log", SAMPLE_LOG)];
  await rig.run(["redact", ...inputs, "--out-dir", "clean"]);
  expect(rig.list("clean")).toEqual(["debug.redacted.log", "plan.redacted.txt"]);
  expect(rig.read("clean/plan.redacted.txt").toString()).toBe("The word REDACTED-token-1 alone.\n");
});

test("--config applies saved decisions, and --profile overrules its profile", async () => {
  const settings = withDecision({ ...DEFAULT_SETTINGS, profile: "strict" }, { action: "remove", text: "main-api" });
  const config = rig.write("settings.json", serializeSettings(settings));
  const { stdout } = await rig.run(["redact", "--config", config, "--profile", "credentials"], SAMPLE_LOG);
  expect(stdout).not.toContain("main-api");
  expect(stdout).toContain(EMAIL);
});

test("settings that cannot be read stop the command", async () => {
  const outcome = await rig.run(["redact", "--config", rig.write("settings.json", "{ oops")], SAMPLE_LOG);
  expect(outcome).toEqual({
    status: 2,
    stdout: "",
    stderr: "tfsift: settings.json: The settings are not valid JSON.\n",
  });
});

test("the number of workers changes nothing", async () => {
  const input = rig.write("big.log", `early ${TOKEN}\n${CHATTER.repeat(150_000)}${SAMPLE_LOG}`);
  for (const workers of ["1", "3"]) await rig.run(["redact", "--workers", workers, input, "-o", workers]);
  expect(rig.read("3").toString().startsWith("early REDACTED-token-1\n")).toBe(true);
  expect(rig.read("3").equals(rig.read("1"))).toBe(true);
});

test.each([
  "tfsift redact run.log -o ./run.log",
  "ln run.log twin.log && tfsift redact run.log -o twin.log",
  "ln -s run.log link.log && tfsift redact run.log -o link.log",
  "ln -s run.log link.log && tfsift redact link.log -o run.log",
  "mkdir out && ln run.log out/run.redacted.log && tfsift redact run.log -d out",
  "tfsift redact -o run.log < run.log",
  "tfsift redact run.log >> run.log",
])("an input is never overwritten: %s", async (line) => {
  rig.write("run.log", SAMPLE_LOG);
  expect(await rig.shell(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("is also an input") });
  expect(rig.read("run.log").toString()).toBe(SAMPLE_LOG);
});

test("a write that fails leaves the earlier file as it was, and nothing beside it", async () => {
  rig.write("run.log", SAMPLE_LOG.repeat(10));
  rig.write("clean.log", "earlier");
  const outcome = await rig.shell("ulimit -f 4; tfsift redact run.log -o clean.log");
  expect(outcome).toMatchObject({ status: 2, stderr: "tfsift: Cannot write clean.log: file too large.\n" });
  expect(rig.list()).toEqual(["clean.log", "run.log"]);
  expect(rig.read("clean.log").toString()).toBe("earlier");
});

test("a link is written through, and a named pipe is read and written in place", async () => {
  rig.write("run.log", SAMPLE_LOG);
  symlinkSync(rig.write("target.log", ""), join(rig.folder, "link.log"));
  await rig.run(["redact", "run.log", "-o", "link.log"]);
  expect(lstatSync(join(rig.folder, "link.log")).isSymbolicLink()).toBe(true);
  expect(rig.read("target.log").toString()).toBe(REDACTED);
  const { stdout } = await rig.shell("mkfifo in out; cat run.log > in & tfsift redact in -o out & cat out; wait");
  expect(stdout).toBe(REDACTED);
});

test("/dev/stdout is written to as the shell opened it", async () => {
  rig.write("run.log", SAMPLE_LOG);
  await rig.shell("echo earlier > all.log; tfsift redact run.log -o /dev/stdout >> all.log");
  expect(rig.read("all.log").toString()).toBe(`earlier\n${REDACTED}`);
});

test("an interrupt removes the files that are not yet complete", async () => {
  const inputs = [rig.write("plan.txt", "Some text.\n"), rig.write("debug.log", CHATTER.repeat(400_000))];
  const child = rig.start(["redact", ...inputs, "--out-dir", "."]);
  await vi.waitUntil(() => rig.list().some((name) => name.endsWith(".part")), { timeout: 120_000, interval: 1 });
  child.kill("SIGINT");
  await outcomeOf(child);
  expect(rig.list().filter((name) => name.endsWith(".part"))).toEqual([]);
});

test("a closed pipe ends it quietly", async () => {
  const child = rig.start(["redact", rig.write("big.log", CHATTER.repeat(20_000))]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  const errors = child.stderr.toArray();
  expect([(await once(child, "close"))[0], await errors]).toEqual([0, []]);
});

test.runIf(existsSync("/proc/self/fd"))("standard input is spooled to a private file that has no name", async () => {
  const child = rig.start(["redact"]);
  child.stdin.write(SAMPLE_LOG);
  const descriptors = `/proc/${child.pid}/fd`;
  const spool = await vi.waitUntil(() => {
    const links = readdirSync(descriptors).map((name) => join(descriptors, name));
    return links.find((link) => sizeOf(link) === SAMPLE_LOG.length && readlinkSync(link).startsWith(rig.spools));
  }, 60_000);
  expect(statSync(spool).mode & 0o777).toBe(0o600);
  expect(readdirSync(rig.spools)).toEqual([]);
  child.stdin.end();
  expect((await outcomeOf(child)).stdout).toBe(REDACTED);
});

function sizeOf(path) {
  return statSync(path, { throwIfNoEntry: false })?.size;
}

test("a temporary folder that cannot be used is named, with the way out", async () => {
  const { status, stderr } = await rig.run(["redact"], SAMPLE_LOG, { TMPDIR: join(rig.folder, "missing") });
  expect([status, stderr]).toEqual([2, expect.stringContaining("set TMPDIR")]);
});

test("on a terminal control codes are spelt out, and a pipe keeps them", async () => {
  const log = "null_resource.setup (remote-exec): \u001b]0;title\u0007hello\r\n";
  const asTerminal = { NODE_OPTIONS: "--import=data:text/javascript,process.stdout.isTTY=true" };
  const args = ["redact", "--profile", "credentials"];
  expect((await rig.run(args, log, asTerminal)).stdout).toBe(
    "null_resource.setup (remote-exec): \\u001b]0;title\\u0007hello\n",
  );
  expect((await rig.run(args, log)).stdout).toBe(log);
});

test("bytes that are not UTF-8 are replaced with a notice, and two encodings in one file write nothing", async () => {
  const replaced = await rig.run(["redact", rig.write("run.log", Buffer.from("one\ntw\xf6\n", "latin1"))]);
  expect(replaced.stderr).toContain("has bytes that are not UTF-8, first on line 2");
  const mixed = Buffer.concat([Buffer.from("\ufeffrun 1\r\n", "utf16le"), Buffer.from(SAMPLE_LOG)]);
  expect(await rig.run(["redact", rig.write("run.log", mixed)])).toMatchObject({ status: 2, stdout: "" });
});
