import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { textSource } from "../../../source/text";
import { asUnredacted } from "../../../source/unredacted";
import { exportText } from "../../../testing/exports";
import { hardWrap } from "../../../testing/generated-wrappings";
import { openTexts } from "../../../testing/open";
import { recordsOf } from "../../../testing/records";
import { readRecords } from "../records";
import { traitsOf } from "../traits";

const TS = "2024-03-04T09:10:11.123Z";
const P = `${TS} [DEBUG] provider.terraform-provider-acme_v1.2.3`;
const LINES = [
  `${TS} [INFO]  Terraform version: 1.9.8`,
  `${P}: 2024/03/04 09:10:11 [DEBUG] Request:`,
  "POST /v1/users HTTP/1.1",
  "Host: api.example.com",
  "",
  `{"name": "a, b", "password": "Marigold2024"}: timestamp=${TS}`,
  "acme_user.a: Creating...",
  "",
  "  # acme_user.a will be created",
  '  + resource "acme_user" "a" {',
];
const log = (lines) => `${lines.join("\n")}\n`;
const behind = (prefix) => log(LINES.map((line, index) => (prefix.call ? prefix(index) : prefix) + line));
const cell = (text) => `"${text.replaceAll('"', '""')}"`;
const messages = (text, blockBytes) => recordsOf(text, blockBytes).flatMap(({ message }) => message.text || []);
const fieldValues = (text) => recordsOf(text).flatMap(({ fields }) => fields.map(({ value }) => value.text));
const CLEAN = messages(log(LINES));

const WRAPPED = {
  Compose: behind("terraform-1  | "),
  "kubectl --prefix": behind("[pod/apply-7d9c/main] "),
  TeamCity: behind((index) => `[09:10:${10 + index}]${index % 2 ? "W" : " "}:\t [Step 2/3] `),
  Buildkite: behind((index) => `\x1b_bk;t=170954341100${index}\x07`),
  Schematics: behind(" 2024/03/04 09:10:11 Terraform apply | "),
  Pulumi: behind("I0304 09:10:11.123456   41 eventsink.go:59] "),
  "a counter": behind((index) => `${String(index + 5).padStart(6)}\t`),
  indentation: behind("    "),
  "a quotation": behind("> "),
  "Compose in GitHub Actions": behind("2024-03-04T09:10:11.1234567Z terraform-1  | "),
  "a CSV with empty rows on top": log([
    ";",
    "",
    "time;message",
    ...LINES.map((line, index) => `${index};${cell(line)}`),
  ]),
  "a CSV with several lines in a cell": log([
    "time,message,host",
    ...[LINES.slice(0, 1), LINES.slice(1, 6), LINES.slice(6)].map((own) => `1,${cell(own.join("\n"))},h`),
  ]),
  "Docker's JSON, cut in mid-line": log(
    LINES.flatMap((line) => `${line}\n`.match(/.{1,70}/gs)).map((text) =>
      JSON.stringify({ log: text, stream: "stderr" }),
    ),
  ),
  "a JSON document": log([JSON.stringify({ events: LINES.map((message) => ({ timestamp: 1, message })) }, null, 2)]),
  "a prefixed log in JSON": log(LINES.map((line) => JSON.stringify({ text: `app-1 | ${line}` }))),
  "logrus's pairs": log(LINES.map((line) => `time="${TS}" level=info msg=${JSON.stringify(line)} job=7`)),
  "a JSON list of lines": log([JSON.stringify(LINES, null, 4)]),
  "grep -n": behind((index) => `${index + 1}:`),
  "a screen's padding": log(LINES.map((line) => line.padEnd(160))),
  "a padded terminal": hardWrap(70)
    .wrap(log(LINES))
    .replace(/^.*\n/gm, (line) => `${line.slice(0, -1).padEnd(70)}\n`),
  "doubled line ends": log(LINES).replaceAll("\n", "\n\n"),
  "a web page": `<html><body><pre>${LINES.join("\n").replaceAll('"', "&quot;")}</pre></body></html>`,
  "a terminal": hardWrap(70).wrap(log(LINES)),
};

describe.each(Object.entries(WRAPPED))("%s", (_, text) => {
  test("gives the clean log's records, in blocks of any size", () => {
    expect(messages(text)).toEqual(CLEAN);
    expect(messages(text, 1)).toEqual(CLEAN);
  });

  test("leaves a value traceable", () => {
    const { message } = recordsOf(text).find((record) => record.message.text.includes("Marigold2024"));
    const at = message.text.indexOf("Marigold2024");
    const pieces = message.locate(at, at + 12).map(({ line, from, to }) => text.split("\n")[line - 1].slice(from, to));
    expect(pieces.join("")).toBe("Marigold2024");
  });
});

test("what a wrapper says beside the log is in some record's fields", () => {
  const rows = (row) => log(LINES.map(row));
  expect(fieldValues(behind("[pod/harbour-7d9c/main] "))).toContain("pod/harbour-7d9c/main");
  expect(fieldValues(`user,message\n${rows((line) => `ann@example.com,${cell(line)}`)}`)).toContain("ann@example.com");
  expect(fieldValues(rows((message) => JSON.stringify({ message, env: { token: "t" } })))).toContain('{"token":"t"}');
  expect(fieldValues(`<pre><a href="https://ci.example.com/job/1">1</a>\n${log(LINES)}`)).toContain(
    "https://ci.example.com/job/1",
  );
});

test("a prefixed console is redacted whole, wherever the work is shared out", async () => {
  const plan = (index) => [
    "acme_user.a: Creating...",
    `  # ${"a ".repeat(400)}`,
    `  + password = "tulip${index}x"`,
    "",
  ];
  const text = log(Array.from({ length: 700 }, (_, index) => plan(index).map((line) => `app-1  | ${line}`)).flat());
  const session = await openTexts([text], { profile: "credentials", segmentBytes: 300_000 });
  expect((await exportText(session, { format: "log" })).match(/tulip/g)).toBeNull();
});

test("a Markdown table loses its columns and its border", () => {
  const table = ["| time | message |", "| --- | --- |", ...LINES.map((line, index) => `| ${index} | ${line} |`)];
  expect(messages(log(table)).slice(-3)).toEqual(CLEAN);
});

test.each(["compose", "indented"])("the analysis of prefix-%s.log is that of the clean file", async (name) => {
  const analysisOf = async (which) => {
    const text = readFileSync(new URL(`fixtures/prefix-${which}.log`, import.meta.url), "utf8");
    const { overview, exchanges, findings } = await (await openTexts([text])).analyse();
    return { overview, exchanges, findings };
  };
  const clean = await analysisOf("clean");
  expect(clean.findings.map(({ severity }) => severity)).toContain("error");
  expect(await analysisOf(name)).toEqual(clean);
});

test("containers that run Terraform at once are read apart", () => {
  const text = log(LINES.flatMap((line) => [`net-1  | ${line}`, `app-1  | ${line}`]));
  const of = (unit) => recordsOf(text).flatMap((it) => (it.unit === unit && it.message.text) || []);
  expect([of("net-1"), of("app-1")]).toEqual([CLEAN, CLEAN]);
});

test("a log that an issue quotes loses its margin, and the prose around it stays", () => {
  expect(messages(`It fails:\n\n${behind("> ")}\nThanks`).slice(0, 3)).toEqual(["It fails:\n", ...CLEAN.slice(0, 2)]);
});

test("a long export reads the same from any line on", () => {
  const rows = [LINES.slice(0, 1), LINES.slice(1, 6)].map((own) => `1,${cell(own.join("\n"))}`);
  const source = textSource(log(["time,message", ...Array(400).fill(rows).flat()]));
  const from = (line) => [...readRecords(source, [line, 1300])].filter(({ first }) => first > 1220);
  const outline = (records) => records.map(({ first, message }) => [first, message.text]);
  for (let line = 1200; line < 1207; line++) expect(outline(from(line))).toEqual(outline(from(1)));
});

test("a terminal's wrap is undone where copying has trimmed the lines", () => {
  const lines = Array.from(
    { length: 40 },
    (_, index) => `${TS} [DEBUG] ${"x".repeat(index + 1)} ${"some words ".repeat(9)}.`,
  );
  expect(messages(hardWrap(80).wrap(log(lines)).replace(/ $/gm, ""))).toEqual(messages(log(lines)));
});

test("a terminal's wrap is undone at every width, wherever it cuts a head or a quoted dump", () => {
  const dump = String.raw`dump="HTTP/1.1 200 OK\r\nCache-Control: no-store\r\nContent-Type: text/plain\r\n"`;
  const lines = [`${P}:  "login": "ann",`, `${P}: Creating the client`, `${P}: Received: ${dump} timestamp=${TS}`];
  const text = log([...lines, ...lines]);
  for (let width = 40; width < 180; width++)
    expect(messages(hardWrap(width).wrap(text)), width).toEqual(messages(text));
});

test.each([
  ["a plan's comment", ["  # acme_user.a must be replaced", "  # (imported)", "  # Warning: this will destroy it"]],
  ["curl's transcript", ["> GET / HTTP/1.1", "> Host: a", "> Accept: */*", "< HTTP/1.1 200 OK"]],
  ["a certificate", ["cert = <<EOT", ..."ABCDEFGH".split("").map((letter) => letter.repeat(64)), "EOT"]],
  ["Terraform's own prose", ["Terraform used the selected providers to generate the following execution", "plan."]],
  ["a value with curly quotes", [`${P}: body: {"title":"the “best” one"}`]],
])("%s is not taken for a wrapper", (_, lines) => {
  expect(traitsOf(asUnredacted(textSource(log(lines))))).toMatchObject({
    wrapped: false,
    layers: [],
    typography: { quotes: false },
  });
});
