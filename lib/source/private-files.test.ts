import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTexts } from "../testing/open";
import { isSettingsText, terraformJsonKind } from "./private-files";

const DOCS = readFileSync(new URL("../../docs/saved-files.md", import.meta.url), "utf8");
const EXAMPLE = /## Settings.*?```json\n(.*?)```/s.exec(DOCS)[1];

test.each([
  EXAMPLE,
  '{"format":1}',
  '{"decisions":[],"format":1}',
  '{"tfsift":"settings","format":2}',
  '{"format":1,"decisons":[{"action":"remove","text":"heron"}]}',
])("%s is settings, and never an input", async (text) => {
  await expect(openTexts([text])).rejects.toMatchObject({ code: "settings-file" });
});

test.each(['{"format":1,"tfsift":"0.1.0","profile":"standard"}', '{"profile":{"login":"a"}}', '{"format":"json"}'])(
  "%s is not",
  (text) => expect(isSettingsText(text)).toBe(false),
);

test.each([
  ['{"format_version":"1.2","terraform_version":"1.9.0","planned_values":{', "plan"],
  ['{"format_version":"1.0","terraform_version":"1.9.0","values":{', "state"],
  ['{\n  "format_version": "1.0",\n  "provider_schemas": {', "schema"],
  ['{"name":"package"}', undefined],
])("%s is told by its start", (text, kind) => expect(terraformJsonKind(text)).toBe(kind));
