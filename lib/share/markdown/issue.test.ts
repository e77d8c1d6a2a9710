import { marked } from "marked";
import { expect, test } from "vitest";
import { exportFiles, exportText, selecting } from "../../testing/exports";
import { openTexts } from "../../testing/open";
import { EMAIL, SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC, sampleExchange, TOKEN } from "../../testing/sample-log";
import { copyFinding, copyReply } from "../copy";
import { ISSUE_CHARS, NOTE_CHARS } from "../request";

const issueOf = async (log, request = {}) => exportText(await openTexts([log]), { format: "markdown", ...request });

function crowdedLog(count) {
  const names = Array.from({ length: count }, (_, index) => `r${index}`);
  const traffic = names.map((name) => {
    const body = JSON.stringify({ id: `pool-${name}`, text: "some words here ".repeat(600) });
    return `widget_pool.${name}: Refreshing state... [id=pool-${name}]\n${sampleExchange(3, `/v1/pools/pool-${name}`, body)}`;
  });
  const plan = names.map(
    (name) => `  # widget_pool.${name} will be updated in-place
  ~ resource "widget_pool" "${name}" {
      ~ protocol = "TCP" -> "tcp"
${'        filler   = "unchanged"\n'.repeat(20)}    }
`,
  );
  return `${SAMPLE_TRAFFIC}${traffic.join("")}Terraform will perform the following actions:\n\n${plan.join("\n")}`;
}

test("an issue body has the versions, the findings, the diff and the folded exchanges", async () => {
  const body = await issueOf(SAMPLE_LOG);
  expect(body).toContain("Terraform 1.9.5 on `linux_amd64`");
  expect(body).toContain("Provider widget 1.4.0");
  expect(body).toContain("**Warning** `order-only-diff`");
  expect(body).toContain('~ protocol = "TCP" -> "tcp"');
  expect(body).toContain("<details><summary><code>GET /v1/pools/main-web → 200</code></summary>");
  expect(body).toContain("Left out: 1 of 3 requests;");
});

test("a crowded log fits GitHub's limit with every section, and says what was left out", async () => {
  const body = await issueOf(crowdedLog(120), { note: "` ".repeat(NOTE_CHARS / 2) });
  expect(body.replaceAll("\n", "\r\n").length).toBeLessThanOrEqual(ISSUE_CHARS);
  expect(body.length).toBeGreaterThan(ISSUE_CHARS * 0.8);
  expect(body.match(/^### .*/gm)).toEqual(["### Versions", "### Findings", "### Plan", "### Requests"]);
  expect(body).toMatch(/Left out: \d+ of 120 planned changes; \d+ of 123 requests/);
  expect(body).toContain("more characters]");
});

test("markup and mentions in a log stay text", async () => {
  const hostile = "``` </details> @octo <img src=x>";
  const log = SAMPLE_LOG.replace('"TCP"}', `"TCP"}\n\`\`\`\n\n${hostile}`).replace(
    '"TCP" -> "tcp"',
    `"A${hostile}" -> "a${hostile}"`,
  );
  const html = marked.parse(
    await exportText(await openTexts([log], { profile: "credentials" }), { format: "markdown" }),
  );
  expect(html).toContain("@octo");
  const outsideCode = html.replace(/<code[^>]*>[^<]*<\/code>/g, "");
  expect(outsideCode).not.toMatch(/@|<img|`/);
  expect(outsideCode.match(/<\/details>/g)).toHaveLength(outsideCode.match(/<details>/g).length);
});

test("the note gets the log's placeholders, and loses secrets that the log never had", async () => {
  const password = ["Zr8", "kQ2v", "Lp5x"].join("!");
  const body = await issueOf(SAMPLE_LOG, { note: `I use ${TOKEN} as ${EMAIL}, password=${password}` });
  const [note] = body.split("\n");
  expect(note).toContain(body.match(/Bearer (\S+)/)[1]);
  for (const secret of [TOKEN, EMAIL, password]) expect(body).not.toContain(secret);
});

test("the issue body of a slice holds nothing of other resources", async () => {
  const body = await issueOf(SAMPLE_LOG, { selection: selecting({ resources: ["widget_pool.web"] }) });
  expect(body).toContain("order-only-diff");
  expect(body).toMatch(/a slice of \d+ of the log's \d+ lines/);
  expect(body).not.toMatch(/record|queue/);
});

test("a finding is copied with its cause, workaround and evidence", async () => {
  const session = await openTexts([SAMPLE_LOG]);
  const index = (await session.analyse()).findings.findIndex(({ rule }) => rule === "cosmetic-diff");
  const text = await copyFinding(session, index);
  expect(text).toMatch(/^\*\*Warning\*\* `cosmetic-diff`: .*TCP/);
  expect(text).toMatch(
    /- Resources: `widget_record.www`\n.*\n- Likely cause: .*\n- Workaround: .*\n- Evidence: .*line/,
  );
  await expect(copyFinding(session, 99)).rejects.toMatchObject({ code: "bad-request" });
});

test("a reply asks for what is missing, with the command, and does not pass silence off as health", async () => {
  const reply = await copyReply(await openTexts([SAMPLE_TRAFFIC]));
  expect(reply).toContain("`terraform plan -no-color > plan.txt`");
  expect(reply).toMatch(/\d+ rules could not be checked: no plan\./);
});

test("a change without a finding is folded, and loses what is only known after apply", async () => {
  const unknowns = ["arn", "id", "url"].map((name) => `      + ${name} = (known after apply)\n`).join("");
  const created = `  # widget_disk.new will be created\n  + resource "widget_disk" "new" {\n${unknowns}      + size = 8\n    }\n`;
  const body = await issueOf(SAMPLE_LOG.replace("\nPlan: ", `\n${created}\nPlan: `));
  expect(body).toMatch(/<code>create widget_disk.new<\/code>[^<]*<\/summary>[^<]*size = 8\n +# \(3 attributes known/);
  expect(body).not.toContain("<code>update widget_pool.web");
});

test("requests stand in the log's order, and a long line of JSON is indented if that changes no value", async () => {
  const filler = `"about":"${"word ".repeat(20)}"`;
  const log = SAMPLE_LOG.replace('"zones":', `${filler},"zones":`).replace('"TCP"}', `"TCP","size":1.50,${filler}}`);
  const body = await issueOf(log);
  expect(body.match(/(?<=<code>GET )\S+/g)).toEqual(["/v1/pools/main-web", "/v1/records/main-www"]);
  expect(body).toContain('{\n  "id": "main-web",\n');
  expect(body).toContain('"size":1.50,');
});

test("a note renders as it was written", async () => {
  const html = marked.parse(await issueOf(SAMPLE_LOG, { note: "It **comes back**:\n\n- after `apply`" }));
  expect(html).toMatch(/^<p>It <strong>comes back<\/strong>:<\/p>\n<ul>\n<li>after <code>apply<\/code>/);
});

test("the issue body of a crash holds its stack trace", async () => {
  const trace = `
Stack trace from the terraform-provider-widget_v1.4.0 plugin:

panic: runtime error: index out of range [0] with length 0

goroutine 7 [running]:
github.com/acme/terraform-provider-widget/internal.flattenZones(0x0)
\tinternal/pool.go:41 +0x1d
github.com/acme/terraform-provider-widget/internal.readPool(0x1)
\tinternal/pool.go:12 +0x2b

Error: The terraform-provider-widget_v1.4.0 plugin crashed!
`;
  expect(await issueOf(SAMPLE_TRAFFIC + trace)).toMatch(
    /### Stack trace\n\n```text\npanic: runtime error.*flattenZones\n\t\S*pool.go:41\n.*readPool\n\t\S*pool.go:12\n```/s,
  );
});

test("with no finding, the issue body holds the failing request and the last ones", async () => {
  const reads = Array.from({ length: 9 }, (_, page) => sampleExchange(10 + 2 * page, `/v${page}/status`, "{}"));
  reads[1] = reads[1].replace("200 OK", "404 Not Found");
  const body = await issueOf(reads.join(""));
  expect(body).toContain("No rule found anything.");
  expect(body.match(/(?<=<code>GET \/v)\d/g)).toEqual(["1", "4", "5", "6", "7", "8"]);
});

test.each([undefined, selecting({ resources: ["widget_record.www"] })])(
  "line numbers are those of the log that is downloaded beside it (%j)",
  async (selection) => {
    const session = await openTexts([SAMPLE_PLAN, SAMPLE_TRAFFIC], { names: ["plan.txt", "debug.log"] });
    const [[name, log]] = Object.entries(await exportFiles(session, { format: "log", selection }));
    const body = await exportText(session, { format: "markdown", selection });
    const [, first, last] = /Request at lines (\d+)-(\d+), made for `widget_record/.exec(body);
    expect(
      log
        .split("\n")
        .slice(first - 1, last)
        .join("\n"),
    ).toContain("GET /v1/records/");
    expect(body).toContain(`Line numbers are those of \`${name}\`, which holds \`debug.log\` from line`);
  },
);
