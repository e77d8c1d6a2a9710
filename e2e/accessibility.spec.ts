import { smallLog, TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";
import { stallNextReading } from "./support/workers";

const VIEWS = ["Review", "Triage", "Requests", "Log", "Timeline", "Compare", "Share"] as const;

test("the first screen, its errors and the progress pass axe", async ({ app, page }) => {
  await stallNextReading(page);
  await app.choose([smallLog()]);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.expectAccessible();
  await app.button("Cancel").click();
  await app.choose([{ name: "empty.log", content: "" }]);
  await expect(app.alert).toContainText("empty");
  await app.expectAccessible();
});

test("every view passes axe", async ({ app }) => {
  await app.openCase(TUNNEL_CASE);
  for (const view of VIEWS) {
    await app.go(view);
    await app.expectAccessible();
  }
});

test("the review's other tabs, the dialogs and a slice pass axe", async ({ app, page }) => {
  await app.open([smallLog()]);
  await page.getByRole("tab", { name: "What is left" }).click();
  await app.expectAccessible();
  await app.removeWord("nightjar");
  await app.expectAccessible();
  for (const key of ["?", "p"]) {
    await page.getByRole("tab", { selected: true }).press(key);
    await expect(page.getByRole("dialog")).toBeVisible();
    await app.expectAccessible();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("tab", { selected: true })).toBeFocused();
  }
  await page.keyboard.press("7");
  await app.button("A slice").click();
  await page.getByRole("checkbox", { name: "example" }).check();
  await page.getByRole("radio", { name: "Bundle" }).check();
  await app.expectAccessible();
});

test("from 1024 px on, nothing scrolls but the lists", async ({ app, page }) => {
  const scrolling = (): Promise<number> =>
    page
      .locator("main, [role=tabpanel], [data-split] > div")
      .evaluateAll(
        (all) => all.filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).length,
      );
  await page.setViewportSize({ width: 1024, height: 768 });
  await app.openCase(TUNNEL_CASE);
  for (const view of VIEWS) {
    await app.go(view);
    expect(await scrolling(), view).toBe(0);
  }
});

test("on a phone, no view is wider than the screen", async ({ app, page }) => {
  const overflow = (): Promise<number> =>
    app.main.evaluate((main) => Math.max(main.scrollWidth, document.documentElement.scrollWidth) - innerWidth);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await overflow()).toBeLessThanOrEqual(0);
  await app.open([smallLog({ name: `${"long".repeat(40)}.log`, codeName: "long".repeat(200) })]);
  for (const view of VIEWS) {
    await app.go(view);
    expect(await overflow(), view).toBeLessThanOrEqual(0);
  }
});

test("a chosen theme lasts, and panes resize from the keyboard", async ({ app, page }) => {
  await app.button("Switch between light and dark").click();
  await app.visit(page.url());
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await app.open([smallLog()]);
  const kinds = page.getByRole("region", { name: "Kinds" });
  const before = await kinds.evaluate((pane) => pane.clientWidth);
  await page.getByRole("separator", { name: "Resize the list of kinds" }).press("ArrowRight");
  await expect.poll(() => kinds.evaluate((pane) => pane.clientWidth)).toBeGreaterThan(before);
});
