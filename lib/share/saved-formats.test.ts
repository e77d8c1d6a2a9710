// The fixtures were written by the release that brought their format. They are never written anew: a new format gets new ones.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportText } from "../testing/exports";
import { openTexts } from "../testing/open";
import { openedBundles } from "./manifest";
import { adoptProfile } from "./received";

const WRITTEN_BY_TFSIFT = /REDACTED-\w+-\d+|a{8}[\d-]+|240(?:\.\d+){3}|(?:word|user|account)\d+|[↩¶]|\[tfsift .*\]/gi;

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test.each([
  ["redacted-1.log", "standard"],
  ["redacted-wrapped-1.log", "standard"],
  ["redacted-strict-1.log", "strict"],
  ["slice-1.log", "standard"],
])("%s keeps its placeholders and marks", async (name, profile) => {
  const session = await openTexts([fixture(name)], { profile });
  const again = await exportText(session, { format: "log" });
  // A later version may remove more, so the texts need not be equal.
  const byLine = (text) => text.split("\n").map((line) => line.match(WRITTEN_BY_TFSIFT) ?? []);
  const before = byLine(fixture(name).toString());
  expect(byLine(again).map((line, index) => line.filter((it) => before[index].includes(it)))).toEqual(before);
});

test("a redacted log of format 1 gives its diagnosis", async () => {
  const report = await (await openTexts([fixture("redacted-1.log")])).analyse();
  expect(rulesOf(report)).toEqual(expect.arrayContaining(["get-with-body", "filter-ignored", "wrong-object-read"]));
});

test("the marked lines of a redacted log of format 1 are joined", async () => {
  const { exchanges } = await (await openTexts([fixture("redacted-wrapped-1.log")])).analyse();
  expect(exchanges.map(({ status }) => status)).toEqual([200, 200, 200]);
  for (const { url } of exchanges) expect(url).toMatch(/^https:[^↩¶]+\?api-version=[\d-]{10}$/);
});

test("a slice of format 1 is known for a slice, and gives its diagnosis", async () => {
  const report = await (await openTexts([fixture("slice-1.log")])).analyse();
  expect(report.overview).toMatchObject({ slice: true, tool: { version: "1.8.5" } });
  expect(rulesOf(report)).toContain("planned-change-not-applied");
});

test("a bundle of format 1 gives its manifest, its inputs and its diagnosis", async () => {
  const session = await openTexts([fixture("bundle-1.zip")]);
  expect(openedBundles(session)).toMatchObject([
    {
      format: 1,
      tfsift: "0.1.0",
      profile: "standard",
      note: "The old range stays open.",
      slice: { findings: ["unconfigured-value-kept"] },
      inputs: [{ name: "inputs/1-run.log" }, { name: "inputs/2-main.tf" }],
    },
  ]);
  expect(rulesOf(await session.analyse())).toContain("unconfigured-value-kept");
});

test("a slice of format 2 opens under its profile, and gives its diagnosis", async () => {
  const session = await openTexts([fixture("slice-2.log")]);
  await adoptProfile(session);
  expect(session.redaction.settings.profile).toBe("strict");
  expect(rulesOf(await session.analyse())).toContain("cosmetic-diff");
});

test("a bundle of format 2 gives its manifest and its diagnosis", async () => {
  const session = await openTexts([fixture("bundle-2.zip")]);
  expect(openedBundles(session)).toMatchObject([{ format: 2, repro: { outcome: "had 3 changes", missing: [] } }]);
  expect(rulesOf(await session.analyse())).toContain("cosmetic-diff");
});
