import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { VERSION } from "../lib/share/version";
import { EMAIL, SAMPLE_LOG, TOKEN } from "../lib/testing/sample-log";
import { CommandRig, outcomeOf } from "./testing/rig";

const rig = new CommandRig();

test("--version and --help answer on stdout, with examples and the exit codes", async () => {
  expect(await rig.run(["--version"])).toEqual({ status: 0, stdout: `${VERSION}\n`, stderr: "" });
  expect((await rig.run(["--help"])).stdout).toMatch(/Examples:.*Exit status:/s);
  expect((await rig.run(["redact", "--help"])).stdout).toContain("set -o pipefail");
});

test.each([
  [["run.log"], /unknown command 'run.log'/],
  [["redact", "--profile", "lax"], /credentials, standard, strict/],
  [["redact", "--workers", "0"], /from 1 to 64/],
  [["analyze", "--unredacted", "--profile", "strict"], /cannot be used with/],
  [["redact", "-", "-"], /only once/],
  [["redact", "missing.log"], /Cannot open missing.log: no such file/],
  [["analyze", "."], /is a folder/],
  [["redact"], /stdin is empty/],
  [["redact", "-o", "missing/clean.log"], /Cannot write in the folder missing: no such file/],
  [["redact", "-o", "new/"], /new\/ is a folder/],
  [["redact", "-o", "clean.zip"], /use tfsift share/],
  [["share", "-o", "traffic.har.gz"], /Only a log is written gzipped/],
])("%j exits 2 and names the cause", async (args, cause) => {
  expect(await rig.run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

describe("check", () => {
  test("lists where something is left, without the value, and exits 1", async () => {
    const { status, stdout, stderr } = await rig.run(["check", rig.write("run.log", SAMPLE_LOG)]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^run\.log:11: token: .+\n/);
    expect(stdout).toMatch(/^run\.log:20: email: /m);
    for (const secret of [TOKEN, EMAIL, "northwind"]) expect(stdout + stderr).not.toContain(secret);
  });

  test("does not pass an archive of which it could not read a file", async () => {
    const state = JSON.stringify({ version: 4, serial: 1, lineage: "one" });
    const archive = zipSync({ "notes.txt": Buffer.from("Nothing here.\n"), "last.tfstate": Buffer.from(state) });
    const outcome = await rig.run(["check", "--quiet", rig.write("artifacts.zip", archive)]);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("1 file in an archive could not be") });
  });

  test("passes what was redacted under the same profile, and not under a milder one", async () => {
    const { stdout } = await rig.run(["redact", "--profile", "credentials"], SAMPLE_LOG);
    expect(await rig.run(["check", "--profile", "credentials"], stdout)).toMatchObject({ status: 0, stdout: "" });
    expect((await rig.run(["check"], stdout)).status).toBe(1);
  });
});

describe("serving", () => {
  test("says how to build an app that is not there", async () => {
    expect(await rig.run([])).toMatchObject({ status: 2, stderr: expect.stringContaining("npm run build") });
  });

  test("prints its loopback address, serves the app's files alone, and refuses a port that is taken", async () => {
    mkdirSync(join(rig.home, "out"));
    writeFileSync(join(rig.home, "out", "index.html"), "<title>app</title>");
    const server = rig.start(["--port", "0"]);
    try {
      const address = String(await once(server.stdout, "data")).trim();
      expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
      expect(await (await fetch(address)).text()).toBe("<title>app</title>");
      for (const path of ["..%2fpackage.json", "%", "missing.js"])
        expect((await fetch(address + path)).status).toBe(404);
      const second = await rig.run(["serve", "--port", new URL(address).port]);
      expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("already in use") });
    } finally {
      server.kill("SIGINT");
    }
    await outcomeOf(server);
    expect(server.signalCode).toBe("SIGINT");
  });
});
