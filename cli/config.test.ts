import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ISSUE, packText } from "../lib/testing/packs";
import { EMAIL, SAMPLE_LOG, TOKEN } from "../lib/testing/sample-log";
import { CommandRig } from "./testing/rig";

const rig = new CommandRig();
const settings = (name, fields) => ["--config", rig.write(name, JSON.stringify({ format: 1, ...fields }))];
const pack = (fields) => ["--config", rig.write("widget.json", packText({ name: "widget", ...fields }))];
const KNOWN = {
  knownIssues: [
    {
      ...ISSUE,
      title: `Mail ${EMAIL}\u001b[2J`,
      fixedIn: "1.5.0",
      when: { rule: "cosmetic-diff" },
      workaround: "Wait.",
    },
  ],
};

test("a pack's known issue is printed after the findings, and is in the JSON", async () => {
  const { status, stdout } = await rig.run(["analyze", ...pack(KNOWN)], SAMPLE_LOG);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Known issues\n +Mail \S+\\u001b\[2J\n +Link +https.*Fixed in widget 1\.5\.0\. This run used 1\.4\.0/s,
  );
  const json = JSON.parse((await rig.run(["analyze", "--json", ...pack(KNOWN)], SAMPLE_LOG)).stdout);
  expect(json.knownIssues).toMatchObject([{ link: ISSUE.link, workaround: "Wait.", resources: ["widget_record.www"] }]);
  expect(json.findings[json.knownIssues[0].findings[0]].rule).toBe("cosmetic-diff");
});

test("later settings win where they say something, and a pack between them changes none of it", async () => {
  const remove = (text) => ({ decisions: [{ action: "remove", text }] });
  const first = settings("a.json", { profile: "credentials", kinds: { email: true }, ...remove("alpha") });
  const second = settings("b.json", { kinds: { email: false }, ...remove("beta") });
  const { stdout } = await rig.run(["redact", ...first, ...pack(KNOWN), ...second], `alpha beta ${EMAIL} 10.1.2.3\n`);
  expect(stdout).not.toMatch(/alpha|beta/);
  expect(stdout).toContain(`${EMAIL} 10.1.2.3`);
});

test("a bad pack is refused by its file and field, and a pack is no input", async () => {
  expect(await rig.run(["redact", ...pack({ kinds: { token: false } })], SAMPLE_LOG)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("widget.json: The pack's kinds is not a field"),
  });
  expect((await rig.run(["analyze", pack(KNOWN)[1]])).stderr).toContain("Give it as --config");
});

test("run sets a pack's debug switch", async () => {
  rig.write("main.tf", 'resource "widget_record" "www" {}');
  rig.write("terraform", '#!/bin/sh\necho "switch: $WIDGET_DEBUG"\n');
  chmodSync(join(rig.folder, "terraform"), 0o755);
  const given = pack({ debug: { variables: { WIDGET_DEBUG: "on" } } });
  expect((await rig.run(["run", ...given, "--", "./terraform", "apply"])).stdout).toBe("switch: on\n");
});

test("redact and check say what a pack spared", async () => {
  for (const command of ["redact", "check"]) {
    const { stderr } = await rig.run([command, ...pack({ words: ["zorblat"] })], '{"name": "zorblat"}\n');
    expect(stderr).toContain("The pack widget spared 1 value: zorblat");
  }
});

test("settings that keep a kind of credential are warned of, even under --quiet", async () => {
  const { stdout, stderr } = await rig.run(
    ["redact", "-q", ...settings("a.json", { kinds: { token: false } })],
    SAMPLE_LOG,
  );
  expect(stdout).toContain(TOKEN);
  expect(stderr).toMatch(/^tfsift: warning: the settings leave credentials .*: Tokens\n$/);
});

test("a second map of placeholders is said to replace the first", async () => {
  const map = (value) => ({ placeholders: [{ kind: "user", value, placeholder: "user1" }] });
  const { stderr } = await rig.run(
    ["redact", ...settings("a.json", map("dana")), ...settings("b.json", map("lee"))],
    SAMPLE_LOG,
  );
  expect(stderr).toContain("b.json: Its map of placeholders replaces the earlier one");
});
