import { expect, test } from "vitest";
import { exportBytes, exportText, selecting } from "../testing/exports";
import { openTexts } from "../testing/open";
import { EMAIL, SAMPLE_LOG } from "../testing/sample-log";
import { adoptProfile, leftToRemove } from "./received";

const selection = selecting({ resources: ["widget_pool.web"] });
const made = async (profile, format) => exportBytes(await openTexts([SAMPLE_LOG], { profile }), { format, selection });

test.each([
  ["credentials", "bundle", "standard"],
  ["credentials", "log", "standard"],
  ["strict", "bundle", "standard"],
  ["strict", "gzip", "standard"],
  ["standard", "log", "strict"],
])("a slice made under %s, as a %s, opens under that profile and not %s", async (profile, format, own) => {
  const session = await openTexts([await made(profile, format)], { profile: own });
  expect(await adoptProfile(session)).toBe(true);
  expect(session.redaction.settings.profile).toBe(profile);
  expect(await exportText(session, { format: "log" })).toBe(Buffer.from(await made(profile, "log")).toString());
});

test.each([
  ["beside a bundle", async () => [await made("credentials", "bundle"), SAMPLE_LOG]],
  ["beside a slice", async () => [await made("credentials", "log"), SAMPLE_LOG]],
  ["appended to a slice", async () => [Buffer.from(await made("credentials", "log")).toString() + SAMPLE_LOG]],
])("a raw log %s keeps the user's profile", async (_, inputs) => {
  const session = await openTexts(await inputs());
  expect(await adoptProfile(session)).toBe(false);
  expect(await exportText(session, { format: "log" })).not.toContain(EMAIL);
});

test("a word that only a file which was left out vouched for is not left to remove in a bundle", async () => {
  const log = `${SAMPLE_LOG}2024-03-04T09:10:11.123Z [DEBUG] switched to zorblat\n`;
  const block = { attributes: { zorblat: { type: "string" } } };
  const schema = { format_version: "1.0", provider_schemas: { acme: { resource_schemas: { acme_a: { block } } } } };
  const project = [{ name: "schema.json", text: JSON.stringify(schema) }];
  const session = await openTexts([log], { project });
  const [bundle, plain] = [
    await exportBytes(session, { format: "bundle" }),
    await exportText(session, { format: "log" }),
  ];
  const left = async (inputs, profile) => leftToRemove(await openTexts(inputs, { profile }));
  expect(plain).toContain("zorblat");
  expect(await left([bundle], "standard")).toEqual([]);
  expect(await left([bundle], "strict")).not.toEqual([]);
  expect(await left([bundle, plain], "standard")).toHaveLength(1);
});
