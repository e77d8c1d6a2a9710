import type { Locator, Page } from "@playwright/test";
import { log, times } from "../lib/testing/drawn-log";
import type { App } from "./support/app";
import { KEEP_NAMES } from "./support/logs";
import { expect, test } from "./support/test";

const MARKUP = "<img src=x onerror=console.log(1)>";
const CALLS = log`
  [INFO] Terraform version: 1.9.0
  acme_thing.a: Refreshing state... [id=thing-17]
  > GET /things/thing-17?view=full
  < 200 {"id":"thing-17","colour":"mauve","size":{"width":3,"height":4},"note":"${MARKUP}"}
  acme_other.b: Creating...
  > POST /others {"name":"it's b"}
    Content-Type: application/json
  after 2s
  < 409 {"error":"taken"}
  > GET /things/thing-17?view=full
  < 200 {"size":{"width":3,"height":4},"id":"thing-17","colour":"teal","note":"${MARKUP}"}
`;

async function openRequests(app: App, content: string): Promise<void> {
  await app.open([{ name: "run.log", content }, KEEP_NAMES]);
  await app.go("Requests");
}

function numbers(page: Page): Locator {
  return page.getByRole("grid").locator("[role=gridcell]:first-child");
}

test("requests are sorted and filtered, by text in bodies too", async ({ app, page }) => {
  await openRequests(app, CALLS);
  await expect(numbers(page)).toHaveText(["1", "2", "3"]);
  await app.button("Time").click();
  await expect(numbers(page)).toHaveText(["2", "1", "3"]);
  await expect(page.getByRole("columnheader", { name: "Time" })).toHaveAttribute("aria-sort", "descending");

  await page.getByRole("combobox", { name: "Status" }).selectOption("failed");
  await expect(numbers(page)).toHaveText(["2"]);
  await app.button("Clear filters").click();
  await page.getByRole("searchbox").fill("teal");
  await expect(app.main).toContainText("No request passes these filters");
  await page.getByRole("checkbox", { name: "In bodies too" }).check();
  await expect(numbers(page)).toHaveText(["3"]);
  expect(page.url()).not.toContain("teal");

  await app.button("Clear filters").click();
  await app.button("Time spent").click();
  await expect(page.getByRole("table", { name: "By resource" }).getByRole("row").nth(1)).toContainText("acme_other.b");
  await app.expectAccessible();
  await app.button(/^GET .*things\/\{id\}$/).click();
  await expect(numbers(page)).toHaveText(["1", "3"]);
});

test("a request is read, compared, copied and found in the log from the keyboard", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openRequests(app, CALLS);
  const chosen = page.getByRole("region", { name: "The chosen request" });
  await page.keyboard.press("j");
  await expect(chosen).toContainText("Certain: both carry the same id");
  await expect(chosen).toContainText("viewfull");
  await app.expectAccessible();

  await page.keyboard.press("[");
  await expect(chosen.getByRole("listitem").filter({ hasText: "colour" })).toHaveText([
    /− colour: "mauve"/,
    /\+ colour: "teal"/,
  ]);
  await app.expectAccessible();

  await page.keyboard.press("[");
  const tree = chosen.getByRole("tree");
  await expect(tree.getByRole("treeitem")).toHaveCount(6);
  await expect(tree).toContainText(MARKUP);
  await tree.getByRole("treeitem", { name: "width" }).click();
  await page.keyboard.press("ArrowLeft");
  await expect(tree.getByRole("treeitem", { selected: true })).toContainText("size");
  await page.keyboard.press("ArrowLeft");
  await expect(tree.getByRole("treeitem")).toHaveCount(4);
  await app.expectAccessible();

  await page.getByRole("grid").press("j");
  await expect(chosen.getByRole("heading", { level: 3 })).toContainText("No. 2");
  await page.keyboard.press("c");
  await expect(app.notice).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`--data-raw '{"name":"it'\\''s b"}'`);
  await page.keyboard.press("l");
  await expect(page.getByRole("option", { selected: true, name: /Received HTTP Response/ })).toContainText("409");
  await page.goBack();
  await expect(chosen.getByRole("heading", { level: 3 })).toContainText("No. 2");
});

test("of thousands of requests and a huge body, only what is in view is drawn", async ({ app, page }) => {
  const items = JSON.stringify(Array.from({ length: 50_000 }, (_, size) => ({ size })));
  await openRequests(
    app,
    log`${times(3000, (index) => `> GET /pages?at=${index}\n< 200 ${index === 2499 ? items : "{}"}`)}`,
  );
  await page.getByRole("textbox", { name: "Go to request" }).fill("2,500");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { selected: true })).toContainText("at=2499");
  await expect(page.getByRole("row", { selected: true })).toBeInViewport();

  await page.getByRole("tab", { name: "Response body" }).click();
  await page.getByRole("tree").press("End");
  await expect(page.getByRole("treeitem", { selected: true })).toHaveText("size: 49999");
  expect(await app.main.locator("[role=row], [role=treeitem]").count()).toBeLessThan(150);
  await app.button("Raw").click();
  await app.button("Last part").click();
  await expect(page.getByRole("region", { name: "The raw body" })).toContainText('{"size":49999}]');
});

test("a log without traffic says that this proves nothing, and leads to what to ask for", async ({ app, page }) => {
  await app.openCase("made-trailing-dot-dns");
  await app.go("Requests");
  await expect(app.main).toContainText("That does not mean that none were made");
  await app.button("See what to ask for").click();
  await expect(page.getByRole("dialog")).toContainText("TF_LOG=DEBUG");
});

test("attempts are counted, and can be folded into the first", async ({ app, page }) => {
  await openRequests(app, log`${times(3, () => "> GET /things\n< 503")}`);
  await expect(page.getByRole("row").last()).toContainText("try 3/3");
  await page.getByRole("checkbox", { name: "Hide repeats" }).check();
  await expect(numbers(page)).toHaveText(["1"]);
});

test("a request that the filters hide is said to be hidden", async ({ app, page }) => {
  await openRequests(app, CALLS);
  await page.getByRole("combobox", { name: "Status" }).selectOption("failed");
  await page.getByRole("textbox", { name: "Go to request" }).fill("3");
  await page.keyboard.press("Enter");
  await expect(app.main).toContainText("The filters hide request 3");
  await app.button("Show every request").click();
  await expect(page.getByRole("row", { selected: true })).toBeVisible();
});

test("two bodies that are cut alike are not called the same", async ({ app, page }) => {
  await openRequests(app, log`${times(2, () => '> GET /things\n< 200 {"colour":"mauve","size":[1,')}`);
  await page.keyboard.press("j");
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(app.main).toContainText("The log does not show whether the two differ");
});

test("columns are resized by drag and by key, chosen, and kept across views", async ({ app, page }) => {
  await openRequests(app, CALLS);
  const head = (name: string): Locator => page.getByRole("columnheader", { name });
  const widthOf = async (element: Locator): Promise<number> => Math.round((await element.boundingBox())?.width ?? 0);
  const before = await widthOf(head("Path"));
  const edge = await head("Path").locator("[data-edge]").boundingBox();
  if (!edge) throw new Error("Path has no edge to drag");
  await page.mouse.move(edge.x + 2, edge.y + 5);
  await page.mouse.down();
  await page.mouse.move(edge.x + 102, edge.y + 5, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => widthOf(page.getByRole("gridcell").nth(3))).toBe(before + 100);
  await app.button("Path").press("Shift+ArrowLeft");
  await expect.poll(() => widthOf(head("Path"))).toBe(before + 84);
  await expect(numbers(page)).toHaveText(["1", "2", "3"]);
  expect(await page.getByRole("grid").evaluate((grid) => grid.scrollWidth - grid.clientWidth)).toBe(0);

  await app.button("Choose columns").click();
  await page.getByRole("checkbox", { name: "Host" }).uncheck();
  await app.expectAccessible();
  await app.button("Done").click();
  await app.go("Log");
  await app.go("Requests");
  await expect(page.getByRole("grid")).not.toContainText(/Host|api\.acme\.dev/);

  await page.keyboard.press("j");
  await expect(head("Provider")).toHaveCount(0);
  await app.button("Choose columns").click();
  await page.getByRole("checkbox", { name: "Provider" }).check();
  await app.button("Done").click();
  await expect(head("Provider")).toBeVisible();

  await page.keyboard.press("Escape");
  await app.button("Choose columns").click();
  await app.button("Reset columns and widths").click();
  await app.button("Done").click();
  await expect(head("Host")).toBeVisible();
  await expect.poll(() => widthOf(head("Path"))).toBe(before);
});

test("a pane is resized from the keyboard, and keeps its size across views", async ({ app, page }) => {
  await openRequests(app, CALLS);
  await page.keyboard.press("j");
  const divider = page.getByRole("separator", { name: "Resize the table of requests" });
  await expect(divider).toHaveAttribute("aria-valuenow", "55");
  await divider.press("ArrowLeft");
  await expect(divider).toHaveAttribute("aria-valuenow", "50");
  await app.go("Log");
  await app.go("Requests");
  await expect(divider).toHaveAttribute("aria-valuenow", "50");
});
