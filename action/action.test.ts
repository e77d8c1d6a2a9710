// Runs the last step of action.yml as a runner would.
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "js-yaml";
import { afterEach, beforeEach, expect, test } from "vitest";
import { outcomeOf } from "../cli/testing/rig";
import { SAMPLE_LOG } from "../lib/testing/sample-log";
import { ROOT } from "../scripts/run";
import { MockGitHub } from "./testing/mock-github";

const read = (path) => load(readFileSync(join(ROOT, path), "utf8"));
const action = read("action.yml");

let github: MockGitHub;
let workspace: string;
beforeEach(() => {
  workspace = mkdtempSync(join(tmpdir(), "tfsift-test-"));
  github = new MockGitHub();
  return github.start();
});
afterEach(() => {
  github.stop();
  rmSync(workspace, { recursive: true });
});

function runStep(given) {
  const { run, env } = action.runs.steps.at(-1);
  const inputs = { token: "t", issue: "7", ...given };
  const expand = (text) =>
    text.replace(/\$\{\{ inputs\.(\S+) }}/, (_, name) => inputs[name] ?? action.inputs[name].default);
  const variables = {
    ...Object.fromEntries(Object.entries(env).map(([name, text]) => [name, expand(text)])),
    PATH: process.env.PATH,
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_API_URL: `${github.origin}/api.github.com`,
    GITHUB_REPOSITORY: "acme/provider",
  };
  return outcomeOf(spawn("bash", ["--noprofile", "--norc", "-e", "-c", run], { cwd: workspace, env: variables }));
}

test("it comments and labels with a pack of the workspace, and neither runs nor prints the issue's text", async () => {
  const issue = {
    title: "Protocols are compared by case",
    link: "https://bugs.example/1",
    when: { rule: "cosmetic-diff" },
  };
  const pack = { tfsift: "pack", format: 1, name: "widget", knownIssues: [issue] };
  writeFileSync(join(workspace, "pack.json"), JSON.stringify(pack));
  github.issue.body = `"; touch made; $(touch made)\n::warning::hello\n${SAMPLE_LOG}`;

  expect(await runStep({ config: "pack.json\n", "known-issue-label": "known" })).toEqual({
    status: 0,
    stdout: "tfsift: The comment on issue 7 is created.\n",
    stderr: "",
  });
  expect(github.comments[0].body).toContain(issue.title);
  expect(github.issue.labels).toEqual([{ name: "known" }]);
  expect(readdirSync(workspace)).toEqual(["pack.json"]);
});

test("an event without an issue fails with the input's name", async () => {
  expect(await runStep({ issue: "" })).toMatchObject({ status: 2, stderr: expect.stringContaining("input issue") });
});

test("no script of the action has an expression, which the runner would paste into it", () => {
  expect(action.runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
});

test("the example workflow gives only inputs that exist, and runs on the label that the template sets", () => {
  const job = read("action/examples/triage.yml").jobs.triage;
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(job.steps.at(-1).with)));
  expect(job.if).toContain(`'${read("action/examples/bug-report.yml").labels[0]}'`);
});
