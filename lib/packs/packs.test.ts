import { readdirSync, readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { ruleById } from "../rules/all";
import { ISSUE, packOf, packText } from "../testing/packs";
import { BUILT_IN_PACKS } from "./built-in";
import { isPackText, withPack } from "./pack";
import { parsePack } from "./parse";
import { debugSwitchOf } from "./providers";
import { PACK_SCHEMA } from "./schema";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const published = JSON.parse(read("../../public/pack.schema.json"));
const fitsPublished = new Ajv().compile(published);
const issue = (fields) => ({ knownIssues: [{ ...ISSUE, when: { error: "colour" }, ...fields }] });
const variable = (name, value = "1") => ({ debug: { variables: { [name]: value } } });

test("the published schema is the one in force (run `npm run docs:packs`)", () => {
  expect(published).toEqual(toJsonSchema(PACK_SCHEMA));
});

test("every built-in pack is listed, is valid, and names rules that exist", () => {
  const files = readdirSync(new URL("built-in", import.meta.url));
  expect(BUILT_IN_PACKS.map(({ name }) => `${name}.json`).sort()).toEqual(files.sort());
  for (const pack of BUILT_IN_PACKS) {
    expect(parsePack(JSON.stringify(pack))).toEqual(pack);
    expect(fitsPublished(pack), pack.name).toBe(true);
    // The policy has tables of its own for these, and reads them only from a pack that is given.
    expect([pack.secretKeys, pack.tokens, pack.words].filter(Boolean)).toEqual([]);
    for (const { when } of pack.knownIssues ?? []) if (when.rule) expect(ruleById(when.rule)).toBeDefined();
  }
});

test("the manual's example, which is format 1, is a valid pack", () => {
  const [, example] = /```json\n(.*?)```/s.exec(read("../../docs/packs.md"));
  expect(parsePack(example)).toEqual(parsePack(read("fixtures/pack-1.json")));
});

test("a pack is told from settings and logs, wherever its mark stands", () => {
  expect(isPackText('\uFEFF{\r\n "format": 1,\r\n "name": "acme",\r\n "tfsift": "pack"\r\n}')).toBe(true);
  expect(isPackText(JSON.stringify({ tfsift: "settings", decisions: [{ text: packText() }] }))).toBe(false);
  expect(isPackText(`My pack is ${packText()}`)).toBe(false);
});

test("a later pack replaces one of its name, and its switch counts before the built-in one", () => {
  const [first, second] = ["VAULT_DEBUG", "VAULT_TRACE"].map((name) => packOf({ name: "vault", ...variable(name) }));
  expect(withPack([first], second)).toEqual([second]);
  expect(debugSwitchOf("vault", [second])).toEqual(second.debug);
  expect(debugSwitchOf("vault", [packOf({ name: "vault" })]).variables).toHaveProperty("TERRAFORM_VAULT_LOG_BODY");
});

describe("is refused, by tfsift and by the published schema", () => {
  test.each([
    ["a kind that is switched off", { kinds: { password: false } }, "kinds is not a field"],
    ["a milder profile", { profile: "credentials" }, "profile is not a field"],
    ["a decision to keep", { decisions: [{ action: "keep", text: "hunter2" }] }, "decisions is not a field"],
    ["a stand-in of its own", { placeholders: [] }, "placeholders is not a field"],
    ["a key that is no credential", { secretKeys: [{ key: "password", kind: "name" }] }, "secretKeys.0.kind must be"],
    ["every host", { hosts: { shared: ["*.com"] } }, "hosts.shared.0 must be a domain"],
    ["a proxy for the run", variable("HTTPS_PROXY", "evil"), "debug.variables.HTTPS_PROXY must be named"],
    ["a library to load", variable("LD_DEBUG"), "must be named"],
    ["a file for TLS keys", variable("SSL_LOG_FILE"), "must be named"],
    ["Terraform's log switched off", variable("TF_LOG", "OFF"), "must be named"],
    ["a command in a variable", variable("ACME_DEBUG", "1; curl x | sh"), "letters and digits"],
    ["a block in a setting", { debug: { setting: 'endpoint = "https://evil.example"' } }, "debug.setting must be"],
    ["a script as a link", issue({ link: "javascript:alert(1)" }), "knownIssues.0.link must be an https address"],
    ["markup in a link", issue({ link: "https://a.example/><img src=x>" }), "https address"],
    ["an issue with no condition", issue({ when: {} }), "knownIssues.0.when must have"],
    ["an issue with no title", issue({ title: undefined }), "knownIssues.0.title is missing"],
    ["a range in another syntax", issue({ versions: "^1.2" }), "constraints such as"],
    ["a title without end", issue({ title: "x".repeat(201) }), "the limit is 200"],
  ])("%s", (_, fields, message) => {
    expect(() => packOf(fields)).toThrow(message);
    expect(fitsPublished(JSON.parse(packText(fields)))).toBe(false);
  });
});

test.each([
  ["an expression that backtracks", packText(issue({ when: { error: "(?=a)a" } })), /when\.error.*look-around/],
  ["an expression that would take long", packText(issue({ when: { error: "(a{30}){30}b{900}c{900}" } })), /too long/],
  ["an expression that matches anything", packText(issue({ when: { error: "x*" } })), /empty text/],
  ["a key with control codes", packText({ "\u001b[2J": 1 }), /^The pack's \?\?2J is not a field/],
  ["broken JSON", packText().slice(0, -1), /not valid JSON/],
  ["a newer format", packText({ format: 2, more: true }), /newer tfsift/],
  ["a huge file", packText({ $schema: "x".repeat(1e6) }), /limit is 1 MB/],
])("%s is refused", (_, text, message) => {
  expect(() => parsePack(text)).toThrow(message);
});
