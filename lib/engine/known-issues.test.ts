import { describe, expect, test } from "vitest";
import { inputTexts, loadCase } from "../../corpus/cases";
import { copyReply } from "../share/copy";
import { failedStep, log } from "../testing/drawn-log";
import { openTexts } from "../testing/open";
import { ISSUE, packOf } from "../testing/packs";
import { call, diff, plan, REFRESHING, read, THING, update } from "../testing/plans";

// The drawn logs are those of acme 1.2.3.
const RESPELLED = log`
  ${REFRESHING}
  ${read({ id: "t-4821", color: "ffaa00" })}
  ${update('~ color = "ffaa00" -> "FFAA00"')}`;

async function matches(text, fields) {
  const packs = [packOf({ knownIssues: [{ ...ISSUE, ...fields }] })];
  return (await (await openTexts([text], { packs })).analyse()).knownIssues;
}

test("the built-in issue of tunnel routes adds to the general rule's finding, which stays as it is", async () => {
  const [text, ...others] = inputTexts(loadCase("made-cloudflare-tunnel-route"));
  const [affected, fixed] = await Promise.all(
    [text, text.replaceAll("3.14.0", "3.15.0")].map(async (it) => (await openTexts([it, ...others])).analyse()),
  );
  expect(affected.knownIssues).toMatchObject([{ pack: "cloudflare", version: "3.14.0", fixedIn: "3.15.0" }]);
  expect(affected.knownIssues[0].findings.map((it) => affected.findings[it].rule)).toEqual(["get-with-body"]);
  expect(fixed.knownIssues).toEqual([]);
  expect(fixed.findings).toEqual(affected.findings);
});

describe("a known issue", () => {
  test.each([
    ["a finding", { rule: "cosmetic-diff" }, true],
    ["another finding", { rule: "order-only-diff" }, false],
    ["a request", { request: { method: "GET", path: "^/things/[^/]+$", status: 200 } }, true],
    ["a request with another answer", { request: { method: "GET", status: 404 } }, false],
    ["an attribute", { attribute: "color" }, true],
    ["an attribute that stays", { attribute: "id" }, false],
    ["two conditions", { rule: "cosmetic-diff", attribute: "color" }, true],
    ["two conditions, of which one fails", { rule: "cosmetic-diff", error: "color" }, false],
  ])("by %s", async (_, when, isMatch) => {
    expect(await matches(RESPELLED, { when })).toMatchObject(isMatch ? [{ ...ISSUE, resources: [THING] }] : []);
  });

  test.each([
    [{ versions: ">= 1.2.0, < 1.3" }, 1],
    [{ versions: "1.2.3" }, 1],
    [{ versions: ">= 1.0.0, != 1.2.3" }, 0],
    [{ versions: "> 1.10.0" }, 0],
    [{ fixedIn: "1.2.4" }, 1],
    [{ fixedIn: "1.2.3" }, 0],
    [{ resourceType: "acme_thing" }, 1],
    [{ resourceType: "acme_queue" }, 0],
  ])("with %j", async (fields, count) => {
    expect(await matches(RESPELLED, { ...fields, when: { attribute: "color" } })).toHaveLength(count);
  });

  test("by an error's text, where a scrap does not tell the version", async () => {
    const scrap = failedStep("Creating...", "status 500", "the palette\nis full");
    const found = await matches(scrap, { fixedIn: "1.0.0", when: { error: "500: the palette is (full|empty)" } });
    expect(found).toMatchObject([{ version: null, resources: ["acme_thing.a"], findings: [0] }]);
  });

  test("is not met by a redacted word alone", async () => {
    const scrap = failedStep("Creating...", "status 500", "the zorblat is full");
    expect(await matches(scrap, { when: { error: "palette" } })).toEqual([]);
    expect(await matches(scrap, { when: { error: "the palette is empty" } })).toEqual([]);
  });

  test("by a panic", async () => {
    const crashed = log`P [DEBUG] panic: assignment to entry in nil map`;
    expect(await matches(crashed, { when: { error: "nil map" } })).toMatchObject([{ findings: [0] }]);
  });

  test("needs its conditions to hold for one resource, of its own provider", async () => {
    const text = log`${plan(
      diff("update", "acme_thing.a", '~ color = "ffaa00" -> "FFAA00"'),
      diff("update", "acme_thing.b", "~ size = 1 -> 2"),
      diff("update", "other_thing.c", "~ weight = 1 -> 2"),
    )}`;
    expect(await matches(text, { when: { attribute: "size" } })).toMatchObject([{ findings: [] }]);
    expect(await matches(text, { when: { rule: "cosmetic-diff", attribute: "size" } })).toEqual([]);
    expect(await matches(text, { when: { attribute: "weight" } })).toEqual([]);
  });
});

describe("a pack's words", () => {
  const owned = log`
    > GET /users
    < 200 {"email":"ines@quillfeather.io","password":"Tr0ub4dor&3x"}`;

  test("cannot ask after a value that was removed", async () => {
    const text = `${owned}${failedStep("Creating...", "no access for ines@quillfeather.io")}`;
    expect(await matches(text, { when: { error: "no access for" } })).toHaveLength(1);
    expect(await matches(text, { when: { error: "quillfeather" } })).toEqual([]);
  });

  test("stay text in a reply, and are the same whatever was removed", async () => {
    const hostile = { title: "@everyone <img src=x> [a](b) #1", workaround: "Is it quillfeather.io or Tr0ub4dor&3x?" };
    const packs = [packOf({ knownIssues: [{ ...ISSUE, ...hostile, when: { request: { method: "GET" } } }] })];
    const replies = await Promise.all(
      [owned, log`${call("GET /users", [])}`].map(async (text) => copyReply(await openTexts([text], { packs }))),
    );
    const [first, second] = replies.map((reply) => /\*\*Known issue.*Workaround.*?\n/s.exec(reply)[0]);
    expect(first).toBe(second);
    expect(first.replace(/`[^`]*`/g, "").replace(`<${ISSUE.link}>`, "")).not.toMatch(/[@<[#]/);
  });
});

test("a pack's debug switch is in the checklist's command", async () => {
  const packs = [packOf({ debug: { variables: { ACME_DEBUG: "true" } } })];
  const { overview } = await (await openTexts([log`P [DEBUG] configured`], { packs })).analyse();
  expect(overview.checklist.find(({ id }) => id === "traffic").command).toContain("TF_LOG=DEBUG ACME_DEBUG=true ");
});
