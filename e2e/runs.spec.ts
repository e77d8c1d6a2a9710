import { fileURLToPath } from "node:url";
import { THREE_RUNS } from "../lib/testing/three-runs";
import { expect, test } from "./support/test";

const APPLY_LOG = fileURLToPath(new URL("../lib/views/triage/fixtures/apply-without-plan.log.gz", import.meta.url));

test("a file's runs are listed, and choosing one narrows Triage to it", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: THREE_RUNS }]);
  await app.go("Triage");
  const runs = page.getByRole("listbox", { name: "Runs" }).getByRole("option");
  const resources = page.getByRole("listbox", { name: "Resources" }).getByRole("option");
  const diagnosis = page.getByRole("region", { name: "Diagnosis" });
  await expect(runs).toHaveText([
    /All 3 runs/,
    /apply.*succeeded/,
    /apply.*failed.*3\.1 s.*no room/,
    /plan.*cancelled/,
  ]);
  await expect(diagnosis).toContainText(/Run 2 \(apply\) failed.*no room/);
  await expect(resources).toHaveCount(2);
  await app.expectAccessible();

  for (const key of ["u", "ArrowDown"]) await page.keyboard.press(key);
  await expect(resources).toHaveText([/acme_thing\.a.*create/]);
  await expect(diagnosis).not.toContainText("no room");

  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("option", { selected: true, name: /no room/ })).toBeVisible();
  await app.expectView("Log");
  await page.goBack();
  await expect(page.getByRole("listbox", { name: "Runs" })).toBeFocused();
});

test("without a plan, what was applied stands in its place", async ({ app, page }) => {
  await app.open([APPLY_LOG]);
  await app.go("Triage");
  await expect(app.main).toContainText("24 creates");
  await app.button("Filter the resources").click();
  await page.getByRole("combobox", { name: "Which resources" }).selectOption("With rewritten values");
  const resources = page.getByRole("listbox", { name: "Resources" }).getByRole("option");
  await expect(resources).toHaveCount(6);
  await resources.filter({ hasText: "github_issue_label" }).first().click();
  await expect(page.getByRole("heading", { name: "Seen in the log" })).toBeVisible();
  await expect(page.getByRole("listbox", { name: "Plan diff" })).toContainText('color = "FFAA00" -> "ffaa00"');
  await app.expectAccessible();
});
