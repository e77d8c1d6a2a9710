import { describe, expect, it } from "vitest";
import { printChange } from "../../parse/plan/print";
import { log, printedError } from "../../testing/drawn-log";
import { pictureOf } from "../../testing/picture";
import { loggedChangesOf } from "./logged-changes";
import { spellValue } from "./new-values";
import { rebuiltHistory, unplannedChangesOf } from "./rebuilt";
import { rebuiltTrails, rewrittenByCore, rewrittenInTraffic } from "./rewritten";

const apply = (lines, before = "") => log`
  [INFO] Terraform version: 1.9.8
  [INFO] CLI command args: []string{"apply"}
  [DEBUG] Starting graph walk: walkPlan
  ${before}
  [DEBUG] Starting graph walk: walkApply
  ${lines}
  [DEBUG] provider: plugin exited`;
const applying = (action, address = "acme_thing.a") => `[DEBUG] ${address}: applying the planned ${action} change`;
const tolerating = (...problems) =>
  [
    '[WARN] Provider "acme" produced an unexpected new value for acme_thing.a, but we are tolerating it because it is using the legacy plugin SDK.',
    "    The following problems may be the cause of any confusing errors from downstream operations:",
    ...problems.map((it) => `      - ${it}`),
  ].join("\n");

function rebuilt(text) {
  const picture = pictureOf(text);
  const [logged] = unplannedChangesOf(picture);
  const history = rebuiltHistory(picture, logged);
  const rewritten = [...rewrittenByCore(history, logged), ...rewrittenInTraffic(history, logged)];
  return {
    lines: printChange(history.change).map(({ text }) => text.trim().replace(/ +/g, " ")),
    trails: Object.fromEntries(
      rebuiltTrails(history, logged).map((it) => [it.attribute, it.stops.map(({ kind, value }) => `${kind} ${value}`)]),
    ),
    rewritten: rewritten.map((it) => `${it.attribute}: ${spellValue(it.expected)} ${spellValue(it.actual)}`),
  };
}

describe("what was applied", () => {
  it("has its action and outcome, and a delete with a create is a replacement", () => {
    const lines = [applying("Delete"), applying("Update", "acme_thing.b"), applying("Create")];
    const picture = pictureOf(apply([...lines, '[ERROR] vertex "acme_thing.b" error: no'].join("\n")));
    expect(loggedChangesOf(picture).map(({ address, action, outcome }) => [address, action, outcome])).toEqual([
      ["acme_thing.a", "replace", "completed"],
      ["acme_thing.b", "update", "failed"],
    ]);
  });

  it("is not rebuilt where the input holds its plan", () => {
    const plan = '  # acme_thing.a will be created\n  + resource "acme_thing" "a" {\n      + name = "web"\n    }\n';
    const picture = pictureOf(apply(`${applying("Create")}\n${applying("Create", "acme_thing.b")}`, plan));
    expect(unplannedChangesOf(picture).map(({ address }) => address)).toEqual(["acme_thing.b"]);
  });
});

describe("a change without a plan", () => {
  it("gives each attribute as it was read, sent, returned and read again", () => {
    const refresh = '> GET /things/t-81\n< 200 {"id":"t-81","name":"web-front","diskSize":10}';
    const write = `${applying("Update")}
> PUT /things/t-81 {"name":"web-front","diskSize":20,"tier":"gold"}
< 200 {"id":"t-81","name":"web-front","diskSize":20,"tier":"gold"}
> GET /things/t-81
< 200 {"id":"t-81","name":"web-front","diskSize":20,"tier":"silver"}`;
    const { lines, trails, rewritten } = rebuilt(apply(write, refresh));
    expect(lines).toEqual([
      "# acme_thing.a was updated in-place",
      '~ resource "acme_thing" "a" {',
      'id = "t-81"',
      "~ disk_size = 10 -> 20",
      'name = "web-front"',
      '+ tier = "gold"',
      "}",
    ]);
    expect(trails.disk_size).toEqual(["read 10", "sent 20", "returned 20", "reread 20"]);
    expect(rewritten).toEqual(['tier: "gold" "silver"']);
  });

  it("takes what core tolerated, but not one kind of nothing for another", () => {
    const remark = tolerating(
      '.note: was null, but now cty.StringVal("")',
      ".rule[0].strict: was null, but now cty.False",
      '.tags["a.b"]: was cty.StringVal("X"), but now cty.StringVal("x")',
      ".rule[1].port: was cty.NumberIntVal(22), but now cty.NumberIntVal(0)",
      '.zone: was null, but now cty.StringVal("west")',
    );
    const { rewritten, trails } = rebuilt(apply(`${applying("Create")}\n${remark}`));
    expect(rewritten).toEqual(['tags.a.b: "X" "x"', "rule.port: 22 0", 'zone: null "west"']);
    expect(trails["rule.port"]).toEqual(["planned 22", "saved 0"]);
  });

  it("takes the value of an inconsistent result", () => {
    const detail =
      'When applying changes to acme_thing.a, provider "acme" produced an unexpected new value: .size: was\ncty.NumberIntVal(1), but now cty.NumberIntVal(2).\n\nThis is a bug in the provider.';
    const error = printedError("Provider produced inconsistent result after apply", undefined, detail);
    expect(rebuilt(apply(`${applying("Create")}\n${error}`)).rewritten).toEqual(["size: 1 2"]);
  });

  it("does not take a job's record for the object", () => {
    const write = `${applying("Create")}\n> POST /things {"name":"web-front"}\n< 202 {"name":"job-1234","done":false}`;
    expect(rebuilt(apply(write)).rewritten).toEqual([]);
  });

  it("may be drift that the refresh found", () => {
    const { lines } = rebuilt(log`
      [WARN] Provider "acme" produced an unexpected new value for acme_thing.a during refresh.
            - .size: was cty.NumberIntVal(1), but now cty.NumberIntVal(2)
            - .tags: was null, but now cty.MapValEmpty(cty.String)`);
    expect(lines.slice(2, -1)).toEqual(["~ size = 1 -> 2"]);
  });
});
