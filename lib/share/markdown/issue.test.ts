import { marked } from "marked";
import { expect, test } from "vitest";
import { exportText, selecting } from "../../testing/exports";
import { openTexts } from "../../testing/open";
import { EMAIL, SAMPLE_LOG, SAMPLE_TRAFFIC, sampleExchange, TOKEN } from "../../testing/sample-log";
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
  expect(body).toContain("<details><summary><code>GET /v1/pools/pool-one → 200</code></summary>");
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

test("markup and mentions in a log or a note stay text", async () => {
  const hostile = "``` </details> @octo <img src=x>";
  const log = SAMPLE_LOG.replace('"TCP"}', `"TCP"}\n\`\`\`\n\n${hostile}`).replace(
    '"TCP" -> "tcp"',
    `"A${hostile}" -> "a${hostile}"`,
  );
  const html = marked.parse(await issueOf(log, { note: hostile }));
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
  expect(body.match(/(?<=<code>GET )\S+/g)).toEqual(["/v1/pools/pool-one", "/v1/records/record-two"]);
  expect(body).toContain('{\n  "id": "pool-one",\n');
  expect(body).toContain('"size":1.50,');
});
