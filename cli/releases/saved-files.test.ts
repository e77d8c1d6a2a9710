// Release 0.1.0 wrote the fixtures, with its command or its app. Beside each stands what its `analyze --json` said of it.
// They are never written anew: a later release gets a folder of its own.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { log } from "../../lib/testing/drawn-log";
import { CommandRig } from "../testing/rig";

const rig = new CommandRig();

const pathOf = (name) => fileURLToPath(new URL(`fixtures/0.1.0/${name}`, import.meta.url));
const analyze = async (...args) => JSON.parse((await rig.run(["analyze", "--json", ...args])).stdout);

function textOf(name: string): string {
  const bytes = readFileSync(pathOf(name));
  if (!name.endsWith(".zip")) return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const inputs = unzipSync(bytes, { filter: (entry) => entry.name.startsWith("inputs/") });
  return String(Buffer.concat(Object.values(inputs)));
}

/** Each field with its type, such as `.findings[].rule: string`. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${path}.${key}`));
}

describe.each([
  "redacted.log.gz",
  "redacted-strict.log.gz",
  "redacted-wrapped.log.gz",
  "slice.log.gz",
  "slice-from-app.log",
  "bundle-strict.zip",
  "bundle-from-app.zip",
])("%s", (name) => {
  const then = JSON.parse(readFileSync(pathOf(`${name}.json`), "utf8"));

  test("has the same lines, but for a credential that was not known then", async () => {
    const saved = textOf(name);
    const { stdout } = await rig.run(["redact", "--profile", "credentials", pathOf(name)]);
    const hasNewPlaceholder = (line) => line.match(/REDACTED-\w+-\d+/g)?.some((it) => !saved.includes(it));
    expect(saved.split("\n")).toEqual(
      stdout.split("\n").map((line) => (hasNewPlaceholder(line) ? expect.any(String) : line)),
    );
    expect((await rig.run(["redact", pathOf(name)])).stdout.split("\n")).toHaveLength(saved.split("\n").length);
  });

  test("has the same versions, requests and changes, and every field of the JSON", async () => {
    const now = await analyze("--unredacted", pathOf(name));
    const { format, tool, providers, platform, commands, outcome, slice, exchanges, plans } = then;
    expect(now).toMatchObject({ format, tool, providers, platform, commands, outcome, slice, exchanges, plans });
    expect(fieldsOf(now)).toEqual(expect.arrayContaining([...new Set(fieldsOf(then))]));
  });

  // The default profile may remove more than it did, and there may be more rules.
  test("has the same requests and findings when it is redacted anew", async () => {
    const now = await analyze(pathOf(name));
    const calls = ({ exchanges }) =>
      exchanges.map(({ method, status, request, response }) => [method, status, request, response]);
    const findings = (report) => report.findings.map(({ rule, resources }) => `${rule} on ${resources.length}`);
    expect(calls(now)).toEqual(calls(then));
    expect(findings(now)).toEqual(expect.arrayContaining(findings(then)));
  });
});

test("settings.json removes its word, key and pattern, and gives each value the placeholder that it had", async () => {
  const input = log`
    > POST /things {"contact":"lee@otterlabs.io","flavour":"vanilla","remark":"CASE-99"}
    < 201 {"contact":"dana@heronworks.io","flavour":"pistachio"}
    P [DEBUG] finished nightjar`;
  const { status, stdout } = await rig.run(["redact", "--config", pathOf("settings.json")], input);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/otterlabs|heronworks|vanilla|pistachio|nightjar|CASE-99/);
  expect(stdout.match(/user\d@domain\d\.example|custom[123]/g)).toEqual([
    "user2@domain2.example",
    "custom3",
    "user1@domain1.example",
    "custom2",
    "custom1",
  ]);
});
