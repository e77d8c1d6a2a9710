import { writeFileSync } from "node:fs";
import { ISSUE, packText } from "../lib/testing/packs";
import { SAMPLE_LOG } from "../lib/testing/sample-log";
import { TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";

const LOG = { name: "run.log", content: SAMPLE_LOG };
const KNOWN = { ...ISSUE, title: "<b>Protocols</b> come back in capitals", fixedIn: "1.5.0", workaround: "Write TCP." };

function packFile(fields) {
  const path = test.info().outputPath("widget.json");
  writeFileSync(path, packText({ name: "widget", version: "2.0.0", ...fields }));
  return path;
}

test("a built-in known issue stands beside the plan diff", async ({ app, page }) => {
  await app.openCase(TUNNEL_CASE);
  await app.go("Triage");
  const issue = page.getByRole("region", { name: "Known issues" });
  await expect(issue).toBeInViewport({ ratio: 1 });
  await expect(issue).toContainText("Fixed in cloudflare 3.15.0");
  await expect(issue.getByRole("link", { name: /issues\/1611$/ })).toHaveAttribute("rel", "noreferrer");
  await expect(page.getByRole("region", { name: "Diagnosis" })).toContainText("get-with-body");
});

test("a pack that is dropped on an open log flags its known issue, until it is removed", async ({ app, page }) => {
  await app.open([LOG]);
  await app.go("Triage");
  await app.drop(packFile({ knownIssues: [{ ...KNOWN, when: { rule: "cosmetic-diff", attribute: "protocol" } }] }));
  await expect(app.notice).toContainText("The pack widget 2.0.0 was loaded");
  await page.locator("[data-rule=cosmetic-diff]").click();
  const issue = page.getByRole("region", { name: "Known issues" });
  await expect(issue.getByRole("heading")).toHaveText(`Known issue: ${KNOWN.title}`);
  await expect(issue).toContainText("Fixed in widget 1.5.0. This run used 1.4.0. Write TCP.");
  await app.expectAccessible();

  await page.getByTitle("List the inputs, or add more").click();
  await expect(page.getByRole("list", { name: "Packs" })).toContainText("widget 2.0.0: 1 known issue");
  await app.expectAccessible();
  await app.button("Remove the pack widget").click();
  await expect(app.notice).toContainText("was removed");
  await page.locator("[data-rule=cosmetic-diff]").click();
  await app.settled();
  await expect(issue).toHaveCount(0);
});

test("a pack waits for the next log, and one that would switch a kind off is refused", async ({ app, page }) => {
  await app.drop(packFile({ kinds: { token: false } }));
  await expect(app.alert).toContainText("kinds is not a field of a pack");
  await app.drop(packFile({ debug: { setting: "debug = true" } }));
  await expect(page.getByRole("list", { name: "Packs" })).toContainText("a debug switch");
  await expect(app.alert).toHaveCount(0);
  await app.expectAccessible();
});

test("Review shows what a dropped pack spared, which can still be redacted, and a credential is not among it", async ({
  app,
  page,
}) => {
  await app.open([{ name: "run.log", content: `${SAMPLE_LOG}{"name": "zorblat", "password": "quillonix"}\n` }]);
  await app.drop(packFile({ words: ["zorblat", "quillonix"] }));
  await expect(app.notice).toContainText("was loaded");
  await app.go("Review");
  await page.getByRole("tab", { name: "Spared by a pack" }).click();
  const rows = page.getByRole("listbox", { name: "Values that a pack spared" }).getByRole("option");
  await expect(rows).toHaveText([/zorblat.*widget 2\.0\.0/]);
  await app.expectAccessible();
  await page.getByRole("button", { name: "Redact this word" }).click();
  await expect(page.getByText("Nothing stays because of a pack")).toBeVisible();
});
