import { expect, test } from "vitest";
import { textSource } from "../../source/text";
import { logged, redacted } from "../../testing/redaction";
import { Redaction } from "../redaction";
import { DEFAULT_SETTINGS } from "../settings";
import { scanOfText } from "../text-scan";

async function taughtBy(texts, log, profile = "credentials") {
  const source = textSource(log);
  const teaching = texts.map((text) => ({ name: "a", text }));
  const redaction = await Redaction.learn([source], scanOfText(source), { ...DEFAULT_SETTINGS, profile } as never, {
    teaching,
  });
  return redaction.sources[0].text(0);
}

const declared = (name) => `variable "${name}" {\n  sensitive = true\n}\n`;

test.each([
  ["a sensitive variable", [declared("motto"), `motto = "plum orchard"\n`]],
  ["one with a common name", [declared("owner"), `owner = "plum orchard"\n`]],
  ["one in JSON", [declared("motto"), `{"motto": {"first": "plum orchard"}}`]],
  ["its default", [`variable "motto" {\n  default   = "plum orchard"\n  sensitive = true\n}\n`]],
  [
    "a state's sensitive attribute",
    [
      `{"lineage":"a","resources":[{"instances":[{"attributes":{"body":"plum orchard","shade":"green"},"sensitive_attributes":[[{"type":"get_attr","value":"body"}]]}]}]}`,
    ],
  ],
  ["a plan's mark", [`{"change":{"after":{"body":"plum orchard"},"after_sensitive":{"body":true}}}`]],
])("%s goes from the log under every profile", async (_, texts) => {
  expect(await taughtBy(texts, "sent plum orchard in green\n")).toBe("sent REDACTED-secret-1 in green\n");
});

test("a sensitive variable goes from the inputs themselves too", async () => {
  const output = await redacted(`${declared("hook_shared")}hook_shared = "lantern-meadow-quietly"\n`, {
    profile: "credentials",
  });
  expect(output).toContain(`hook_shared = "REDACTED-secret-1"`);
});

test("what the owner wrote goes, although nothing in the log says that it is a name", async () => {
  const log = logged("x", "found billing-export");
  expect(await taughtBy([], log, "standard")).toBe(log);
  expect(await taughtBy([`resource "x_job" "a" {\n  name = "billing-export"\n}\n`], log, "standard")).toContain(
    "found word1-word2",
  );
});

test("a schema tells the provider's words and its sensitive attributes", async () => {
  const attributes = { zorbify: { type: "bool" }, callback_motto: { type: "string", sensitive: true } };
  const schema = JSON.stringify({ format_version: "1.0", provider_schemas: { x: { block: { attributes } } } });
  expect(await taughtBy([schema], `cannot zorbify {"callbackMotto":"test"}\n`, "standard")).toBe(
    `cannot zorbify {"callbackMotto":"REDACTED-secret-1"}\n`,
  );
});
