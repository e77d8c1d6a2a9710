import { BROKEN, WORKING } from "../lib/testing/regression";
import { TENANTS, TENANTS_UPGRADED } from "../lib/testing/tenants";
import { expect, test } from "./support/test";

const GOOD = { name: "good.log", content: WORKING };
const BAD = { name: "bad.log", content: BROKEN };

test("a second log is added, and the likeliest cause opens the lines of both", async ({ app, page }) => {
  await app.open([GOOD]);
  await app.go("Compare");
  await app.choose([BAD], "Add a second log");
  const difference = page.getByRole("region", { name: "The difference" });
  await expect(difference).toContainText(/Likeliest cause.*fails with 422.*PUT \/things\/\{id\}/);
  await expect(page.getByRole("region", { name: "The two runs" })).toContainText("acme 1.2.3 → 1.3.0");
  await expect(difference.getByRole("row", { name: /request size/ }).getByRole("cell")).toHaveText(["2", '"2"']);
  const [good, bad] = ["good", "bad"].map((side) => page.getByRole("region", { name: `Lines of the ${side} log` }));
  await expect(good.locator("mark")).toHaveText("size");
  await app.expectAccessible();

  await app.button("status").click();
  await expect(bad).toContainText("size must be a number");
  await bad.getByRole("button", { name: /bad\.log, line/ }).click();
  await app.expectView("Log");
  await expect(page.getByRole("listbox", { name: "Log lines" }).getByRole("option", { selected: true })).toContainText(
    "422",
  );
  await page.goBack();
  await expect(app.button("status")).toHaveAttribute("aria-pressed", "true");

  await bad.getByRole("button", { name: "request 4" }).click();
  await expect(page.getByRole("row", { selected: true })).toContainText("422");
  await page.goBack();

  await page.getByRole("listbox", { name: "Differences" }).press("ArrowDown");
  await expect(difference).toContainText("New finding");
  await page.setViewportSize({ width: 390, height: 800 });
  await app.settled();
  expect(await app.main.evaluate((main) => main.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
});

test("two runs of one file are compared, swapped and chosen", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: WORKING + WORKING + BROKEN }]);
  await app.go("Compare");
  const list = page.getByRole("listbox", { name: "Differences" });
  await expect(list).toContainText("New error");
  await page.keyboard.press("x");
  await expect(list).toContainText("Error gone");
  await page.getByRole("combobox", { name: "The good log or run" }).selectOption({ index: 0 });
  await expect(app.main).toContainText("No difference");
  await app.expectAccessible();
});

test("a real upgrade is saved as Markdown and as JSON", async ({ app }) => {
  await app.open([TENANTS.log, TENANTS.console, TENANTS_UPGRADED]);
  await app.go("Compare");
  await app.expectAccessible();
  expect((await app.download("Save as Markdown")).content.toString()).toContain("**Call removed:** `GetBucketTagging`");
  expect(JSON.parse((await app.download("Save as JSON")).content.toString())).toMatchObject({
    good: { changes: 6 },
    versions: [{ name: "aws", good: "5.100.0", bad: "6.46.0" }],
    calls: [{ operation: "ListTagsForResource" }, { operation: "GetBucketTagging" }],
  });
});
