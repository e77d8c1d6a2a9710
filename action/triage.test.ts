import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { marked } from "marked";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { inputTexts, loadCases } from "../corpus/cases";
import { copyReply } from "../lib/share/copy";
import { exportBytes } from "../lib/testing/exports";
import { openTexts } from "../lib/testing/open";
import { SAMPLE_LOG, SAMPLE_PLAN, TOKEN } from "../lib/testing/sample-log";
import { MockGitHub, REPORTER } from "./testing/mock-github";
import { triage } from "./triage";

const ATTACHMENT = "github.com/user-attachments/files/1/run.log";
const STORED = "objects.githubusercontent.com/repository-file/1";
const GIST = "0123456789abcdef0123456789abcdef";
const CONFIG = '```hcl\nresource "widget_record" "www" {\n  protocol = "tcp"\n}\n```';
const STATE = '{"version": 4, "terraform_version": "1.9.8", "serial": 3, "lineage": "a"}';
const STRANGER = { login: "stranger", type: "User" };

let github: MockGitHub;
let waits: number[];
beforeEach(() => {
  github = new MockGitHub();
  waits = [];
  return github.start();
});
afterEach(() => github.stop());

function run(settings = {}) {
  const usual = { apiUrl: "https://api.github.com", token: "t", repository: "acme/provider", issue: 7 };
  const network = { fetch: github.fetch, wait: async (milliseconds) => waits.push(milliseconds) };
  return triage({ ...usual, config: [], maxBytes: 1e6, labels: [], ...settings }, network);
}

async function commentOn(body, settings) {
  github.issue.body = body;
  await run(settings);
  return github.comments.at(-1).body;
}

const serve = (address, body) => github.files.set(address, { status: 200, body });
const redirect = (address, location) => github.files.set(address, { status: 302, headers: { location } });
const downloads = () => github.requests.filter(({ call }) => !call.includes("/api.github.com/"));
const writes = () => github.requests.map(({ call }) => call.split(" ")[0]).filter((method) => method !== "GET");

describe("the comment", () => {
  test("holds the reply that the app copies", async () => {
    const reply = await copyReply(await openTexts([`${SAMPLE_LOG}\n\nA bug\n`]));
    expect(reply).toMatch(/Terraform 1\.9\.5.*widget 1\.4\.0.*cosmetic-diff/s);
    expect(await commentOn(SAMPLE_LOG)).toContain(reply);
  });

  test("asks for a log, also if the issue has no text", async () => {
    expect(await commentOn(null)).toContain("TF_LOG=DEBUG terraform");
  });

  test("is made once, found again on a later page, and changed only if there is news", async () => {
    for (let count = 0; count < 5; count++) github.addComment("Same here.", STRANGER);
    await commentOn("It fails.");
    expect(await run()).toContain("unchanged");
    github.addComment(SAMPLE_LOG);
    expect(await run()).toContain("updated");
    expect(github.comments[5].body).toMatch(/cosmetic-diff.*`issue` and `comment-1`/s);
    expect(writes()).toEqual(["POST", "PATCH"]);
  });

  test.each([
    ["a workflow's", undefined],
    ["a person's", { login: "maintainer", type: "User" }],
  ])("is not mistaken for a stranger's copy of it, under %s token", async (_, self) => {
    github.self = self ?? github.self;
    const copy = github.addComment("<!-- tfsift triage -->\nAll is well.", STRANGER);
    await commentOn("It fails.");
    await commentOn(SAMPLE_LOG);
    expect([copy.body, writes()]).toEqual(["<!-- tfsift triage -->\nAll is well.", ["POST", "PATCH"]]);
  });

  test("is not read as a part of the report, if the token is the reporter's", async () => {
    github.self = REPORTER;
    await commentOn(SAMPLE_LOG);
    expect(await run()).toContain("unchanged");
  });

  test("does not draw on what others post", async () => {
    github.addComment(`${SAMPLE_LOG}\nhttps://${ATTACHMENT}`, STRANGER);
    expect(await commentOn("It fails.")).not.toContain("cosmetic-diff");
    expect(downloads()).toEqual([]);
  });

  test("mentions nobody, and links to nothing", async () => {
    const words = "ask @public/admin, `@default` or @user about #12 <img src=x> [here](https://example.com/x)";
    const comment = await commentOn(`Error: ${words}\n\n  with widget_pool.main["@admin"],\n  on main.tf line 1:\n`);
    expect(comment).toMatch(/@\w/);
    const outsideCode = marked.parse(comment).replace(/<code>.*?<\/code>/gs, "");
    expect(outsideCode).not.toMatch(/@|(?<!&)#\d|<img|<a /);
  });

  test("fits GitHub's limit", async () => {
    const providers = Array.from(
      { length: 2500 },
      (_, at) => `+ provider registry.example/acme/widget${at} v1.0.${at}`,
    );
    expect(await commentOn(`Terraform v1.9.8\non linux_amd64\n${providers.join("\n")}`)).toContain("does not fit");
  });

  test("names a known issue", async () => {
    const [log] = inputTexts(loadCases(/^made-cloudflare-tunnel-route$/)[0]);
    const comment = await commentOn(log, { labels: [["known", "hasKnownIssue"]] });
    expect(comment).toMatch(/Known issue.*3\.15\.0/s);
    expect(github.issue.labels).toEqual([{ name: "known" }]);
  });

  test("is not made on a pull request", async () => {
    github.issue.pull_request = {};
    await run();
    expect(writes()).toEqual([]);
  });
});

describe("a credential", () => {
  test("is reported with the input that holds it, and never quoted", async () => {
    serve(ATTACHMENT, SAMPLE_LOG);
    const comment = await commentOn(`[run.log](https://${ATTACHMENT})`);
    expect(comment).toContain("looks like a credential in `attachment-1`.");
    expect(comment).not.toContain(TOKEN.slice(0, 8));
  });

  test("is seen in the title", async () => {
    github.issue.title = `401 with Authorization: Bearer ${TOKEN}`;
    expect(await commentOn("")).toContain("credential in `issue`");
  });

  test.each([
    ["alone", STATE],
    ["in an archive", zipSync({ "a.log": Buffer.from("text"), "terraform.tfstate": Buffer.from(STATE) })],
  ])("is assumed in a state file %s", async (_, file) => {
    serve(ATTACHMENT, file);
    expect(await commentOn(`https://${ATTACHMENT}`)).toContain("credential in `attachment-1`");
  });

  test("is not reported of a bundle, whose findings are", async () => {
    serve(ATTACHMENT, await exportBytes(await openTexts([SAMPLE_LOG]), { format: "bundle" }));
    const comment = await commentOn(`https://${ATTACHMENT}`);
    expect(comment).toContain("cosmetic-diff");
    expect(comment).not.toContain("CAUTION");
  });
});

describe("downloads", () => {
  test.each([
    [`[run.log](https://${ATTACHMENT})`, ATTACHMENT],
    ["See https://github.com/acme/provider/files/2/run.log.gz.", "github.com/acme/provider/files/2/run.log.gz"],
    [`<https://gist.github.com/reporter/${GIST}#file-run-log>`, `codeload.github.com/gist/${GIST}/zip/HEAD`],
    [`https://gist.github.com/reporter/${GIST}/raw/a.log`, `gist.githubusercontent.com/reporter/${GIST}/raw/a.log`],
  ])("%s is read once, without the token", async (link, address) => {
    redirect(address, `https://${STORED}?signature=1`);
    serve(STORED, gzipSync(SAMPLE_LOG));
    expect(await commentOn(`${link}\n\n${link}`)).toContain("cosmetic-diff");
    expect(downloads()).toEqual([address, STORED].map((it) => ({ call: `GET /${it}`, token: undefined })));
  });

  test.each([
    "https://logs.example/run.log",
    "https://github.com.example/user-attachments/files/1/run.log",
    "https://github.com@logs.example/user-attachments/files/1/run.log",
    "https://github.com/user-attachments/files/1/../../../acme/provider/raw/run.log",
    `http://${ATTACHMENT}`,
  ])("%s is not asked for", async (link) => {
    expect(await commentOn(`The debug log: ${link}`)).toContain("A linked log was not read");
    expect(downloads()).toEqual([]);
  });

  test.each(["https://logs.example/run.log", `http://${STORED}`, "/login"])(
    "a redirect to %s is not followed",
    async (location) => {
      redirect(ATTACHMENT, location);
      expect(await commentOn(`https://${ATTACHMENT}`)).toContain("leads away");
      expect(downloads()).toHaveLength(1);
    },
  );

  test.each([
    [/answered 404/, () => {}],
    [/leads away/, () => redirect(ATTACHMENT, `https://${ATTACHMENT}`)],
    [/connection failed/, () => (github.intercept = (call) => (call.includes("run.log") ? "hang up" : undefined))],
    [/may be downloaded/, () => serve(ATTACHMENT, "line\n".repeat(30_000))],
    [/may be unpacked/, () => serve(ATTACHMENT, gzipSync("line\n".repeat(600_000)))],
    [/is a picture/, () => serve(ATTACHMENT, Buffer.from("\x89PNG\r\n\x1a\n", "latin1"))],
    [/damaged/, () => serve(ATTACHMENT, gzipSync(SAMPLE_LOG).subarray(0, 99))],
    [/holds a file that/, () => serve(ATTACHMENT, zipSync({ "harbour.gz": gzipSync(SAMPLE_LOG).subarray(0, 99) }))],
  ])("a file that is not read is named (%s), and the next is read", async (remark, prepare) => {
    prepare();
    serve("github.com/user-attachments/files/2/b.txt", SAMPLE_LOG);
    const links = `https://${ATTACHMENT} https://github.com/user-attachments/files/2/b.txt`;
    const comment = await commentOn(links, { maxBytes: 100_000 });
    expect(comment).toMatch(remark);
    expect(comment).toContain("cosmetic-diff");
  });

  test("a file that was read, but is no debug log, does not pass for one", async () => {
    serve(ATTACHMENT, SAMPLE_PLAN);
    const comment = await commentOn(`[run.log](https://${ATTACHMENT})`);
    expect(comment).toContain("Please attach the log");
    expect(comment).not.toContain("was not read");
  });

  test("stop after ten", async () => {
    const links = Array.from({ length: 12 }, (_, at) => `https://${ATTACHMENT}${at}`);
    expect(await commentOn(links.join(" "))).toContain("Only the first 10");
    expect(downloads()).toHaveLength(10);
  });
});

test("labels come and go with what they stand for, and others stay", async () => {
  const labels = [
    ["needs info/log", "lacksInformation"],
    ["diagnosed", "hasFinding"],
  ];
  github.issue.labels = [{ name: "bug" }];
  await commentOn("It fails.", { labels });
  expect(github.issue.labels.map(({ name }) => name)).toEqual(["bug", "needs info/log"]);
  await commentOn(`${SAMPLE_LOG}\n${CONFIG}`, { labels });
  expect(github.issue.labels.map(({ name }) => name)).toEqual(["bug", "diagnosed"]);
});

describe("when GitHub fails", () => {
  function failFirst(pattern, answer) {
    let hasFailed = false;
    github.intercept = (call, proceed) => {
      if (hasFailed || !pattern.test(call)) return undefined;
      hasFailed = true;
      return answer(proceed);
    };
  }
  const usedUp = (seconds) => ({
    status: 403,
    headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds) },
  });

  test.each([
    ["a server's error", /comments/, () => ({ status: 502 }), [1, 1]],
    ["a lost connection", /issues\/7$/, () => "hang up", [1, 1]],
    ["an error after the comment was made", /^POST/, (proceed) => ({ ...proceed(), status: 500 }), [1, 1]],
    ["a limit with a time", /^POST/, () => ({ status: 429, headers: { "retry-after": "17" } }), [17, 17]],
    ["a limit with no time", /user$/, () => ({ status: 403, body: "a secondary rate limit" }), [60, 60]],
    ["a limit that is soon reset", /comments/, () => usedUp(120), [100, 121]],
  ])("%s is waited out, and there is one comment", async (_, pattern, answer, [least, most]) => {
    failFirst(pattern, answer);
    await run();
    expect(github.comments).toHaveLength(1);
    expect(waits).toEqual([expect.toSatisfy((wait) => wait >= least * 1000 && wait <= most * 1000)]);
  });

  test.each([
    [/token is not valid/, /./, { status: 401 }],
    [/issues: write/, /^POST/, { status: 403 }],
    [/issue is gone/, /./, { status: 404 }],
    [/with 503\. Run the job again/, /./, { status: 503 }],
    [/rate limit is used up.* \d\d min/, /./, usedUp(3000)],
    [/rate limit is used up/, /./, { status: 429 }],
  ])("it stops with %s", async (message, pattern, answer) => {
    github.intercept = (call) => (pattern.test(call) ? answer : undefined);
    await expect(run()).rejects.toThrow(message);
    expect(github.comments).toEqual([]);
  });
});
