import { log, loggedApply } from "../lib/testing/drawn-log";
import { THREE_RUNS } from "../lib/testing/three-runs";
import { expect, test } from "./support/test";

const attempt = (status: number): string => `> POST /things {"name":"a"}\n< ${status} {}`;
const RETRIED = log`${loggedApply("after 2s", "Create", attempt(429), "after 8s", attempt(201))}`;

test("the timeline says where the time went, and leads to the request and the log", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: RETRIED }]);
  await app.go("Timeline");
  await expect(page.getByRole("region", { name: "Where the time went" })).toContainText(
    /8\.0 s \(\d+%\) went to pauses before retries, mostly for acme_thing\.a/,
  );
  const lane = page.getByRole("option").filter({ hasText: /acme_thing\.a/ });
  await expect(lane.getByRole("img", { name: "in the longest chain" })).toBeVisible();

  await lane.locator("[data-kind=retry]").click();
  const spans = page.getByRole("listbox", { name: "Steps and calls" });
  await expect(spans.getByRole("option")).toHaveText([/create/, /429/, /8\.0 s.*pause before a retry/, /201/]);
  await expect(spans.getByRole("option", { selected: true })).toContainText("pause");
  await app.expectAccessible();

  for (const key of ["s", "ArrowDown"]) await page.keyboard.press(key);
  await app.button("request 2").click();
  await app.expectView("Requests");
  await expect(page.getByRole("row", { selected: true })).toContainText("201");

  await page.goBack();
  await expect(app.button("request 2")).toBeVisible();
  await page.keyboard.press("l");
  await app.expectView("Log");
  await expect(page.getByRole("listbox").getByRole("option", { selected: true })).toContainText("Sending HTTP Request");
});

test("it zooms by key, by a drag and to a row, and narrows to the longest chain", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: RETRIED }]);
  await app.go("Timeline");
  const inView = page.getByRole("status", { name: "In view" });
  await expect(inView).toHaveText("0 s to 10.18 s");
  await page.keyboard.press("+");
  await expect(inView).toHaveText("2.545 s to 7.635 s");
  await page.keyboard.press("]");
  await expect(inView).toHaveText("5.09 s to 10.18 s");
  await app.button("Show the whole run").click();

  const ruler = page.locator("[data-ruler]");
  await ruler.dragTo(ruler, { sourcePosition: { x: 100, y: 8 }, targetPosition: { x: 200, y: 8 } });
  await expect(inView).toHaveText(/^1\.\d+ s to 2\.\d+ s$/);

  const lanes = page.getByRole("listbox", { name: "Providers and resources" }).getByRole("option");
  await expect(lanes).toHaveCount(2);
  await page.getByRole("checkbox", { name: "Only the longest chain" }).check();
  await expect(lanes).toHaveText([/acme_thing\.a/]);
  await lanes.dblclick();
  await expect(inView).toHaveText(/^1\.\d+ s to 10\.18 s$/);
});

test("of several runs it shows the slowest, and any other that is chosen", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: THREE_RUNS }]);
  await app.go("Timeline");
  await expect(page.getByRole("option").filter({ hasText: /acme_thing\.b.*3\.0 s/ })).toBeVisible();
  await page.getByRole("combobox", { name: "Which run" }).selectOption({ index: 0 });
  await expect(page.getByRole("option").filter({ hasText: /acme_thing\.a/ })).toBeVisible();
});

test("without timestamps it says what it needs", async ({ app }) => {
  await app.open([{ name: "console.txt", content: "acme_thing.a: Creating...\n" }]);
  await app.go("Timeline");
  await expect(app.main).toContainText("no run with timestamps");
});
