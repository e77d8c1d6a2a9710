import type { Locator, Page } from "@playwright/test";
import type { App } from "./support/app";
import { TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";

/** At 20 pixels each, more than any browser lets one element hold. */
const MANY_LINES = 2_000_000;

function list(page: Page): Locator {
  return page.getByRole("listbox", { name: "Log lines" });
}

function chosenLine(page: Page): Locator {
  return list(page).getByRole("option", { selected: true });
}

async function goToLine(page: Page, line: number): Promise<void> {
  // Typed, because React does not see what Playwright fills in under Firefox.
  await page.getByRole("textbox", { name: "Go to line" }).pressSequentially(String(line));
  await page.keyboard.press("Enter");
}

async function openLog(app: App, content: string): Promise<void> {
  await app.open([{ name: "run.log", content }]);
  await app.go("Log");
}

/** Presses a button in the instant that it shows beside that text, however quick the machine is. */
function pressOnSight(page: Page, button: string, text: string): Promise<void> {
  return page.evaluate(
    ([name, beside]) => {
      const observer = new MutationObserver(() => {
        const found = [...document.querySelectorAll("button")].find((it) => it.textContent === name);
        if (!found || !document.body.textContent.includes(beside)) return;
        observer.disconnect();
        found.click();
      });
      observer.observe(document.body, { childList: true, subtree: true, characterData: true });
    },
    [button, text],
  );
}

test("filters hide lines, and say so when one is asked for", async ({ app, page }) => {
  await app.openCase(TUNNEL_CASE);
  await app.go("Log");
  await expect(list(page)).toContainText("Terraform version");
  await page.keyboard.press("h");
  await expect(list(page)).not.toContainText("Terraform version");
  await page.getByRole("combobox", { name: "Resource" }).selectOption("cloudflare_tunnel_route.warehouse");
  await expect(list(page).getByRole("option").first()).toContainText("Refreshing state");
  await page.getByRole("checkbox", { name: "Debug" }).uncheck();
  await expect(list(page)).not.toContainText("REQUEST");
  await expect(list(page)).toContainText("must be replaced");

  await goToLine(page, 55);
  await expect(app.main).toContainText("The filters hide line 55");
  await app.expectAccessible();
  await app.button("Show every line").click();
  await expect(chosenLine(page)).toContainText("GET /client/v4/accounts/");
});

test("a search lists its matches and steps through them, and a bad expression gets a message", async ({
  app,
  page,
}) => {
  await app.openCase(TUNNEL_CASE);
  await app.go("Log");
  await page.keyboard.press("/");
  await page.keyboard.type("deleted_at");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("listbox", { name: "Matching lines" }).getByRole("option")).toHaveCount(2);
  await expect(chosenLine(page)).toContainText('"deleted_at": "2022');
  await page.keyboard.press("Enter");
  await expect(chosenLine(page).locator("mark")).toHaveText("deleted_at");
  await expect(chosenLine(page)).toContainText("null");
  for (const key of ["Escape", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("region", { name: "The whole line" })).toContainText("deleted_at");
  await app.expectAccessible();
  expect(page.url()).not.toContain("deleted");

  await app.button("Regular expression").click();
  await page.getByRole("searchbox").fill("(deleted");
  await expect(app.alert).toContainText("not a valid regular expression: missing closing )");
  await page.getByRole("searchbox").fill("^(\\w+\\s?)+: cloudflare$");
  await expect(app.main).toContainText("1 matching line");
});

test("a line leads to its request and its findings, and timestamps can be hidden", async ({ app, page }) => {
  await app.openCase(TUNNEL_CASE);
  await app.go("Log");
  await goToLine(page, 52);
  await expect(chosenLine(page)).toContainText("Refreshing state");
  await page.keyboard.press("j");
  await expect(chosenLine(page).getByText("[INFO]")).toBeVisible();
  await page.keyboard.press("t");
  await expect(chosenLine(page).getByText("[INFO]")).toBeHidden();

  await expect(page.getByRole("region", { name: "The chosen line" })).toContainText(/request 1.*get-with-body/);
  await page.keyboard.press("r");
  await expect(page.getByRole("region", { name: "The chosen request" })).toContainText("teamnet/routes");
});

test("any of millions of lines is reached by number, key and scroll bar @firefox", async ({ app, page }) => {
  await openLog(app, `${"-\n".repeat(MANY_LINES - 1)}the end\n`);
  const line = (number: number): Locator => list(page).locator(`[aria-posinset="${number}"]`);

  await goToLine(page, 1_765_432);
  await expect(chosenLine(page)).toHaveText(/^1765432/);
  await expect(chosenLine(page)).toBeInViewport();
  await list(page).evaluate((element) => element.scrollBy(0, 100 * 20));
  await expect(line(1_765_532)).toBeInViewport();

  await list(page).evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(line(MANY_LINES)).toContainText("the end");
  await expect(line(MANY_LINES)).toBeInViewport();
  await list(page).press("Home");
  await expect(line(1)).toBeInViewport();
});

test("a search shows its first matches while it runs, and can be stopped and continued", async ({ app, page }) => {
  await openLog(app, `needle\n${"-\n".repeat(MANY_LINES)}needle\n`);
  await app.button("Regular expression").click();
  await pressOnSight(page, "Stop", "1 matching line");
  await page.getByRole("searchbox").fill("ne+dle");
  await expect(app.main).toContainText(/1 matching line, stopped at \d+%/);
  await app.button("Continue").click();
  await expect(app.main).toContainText("2 matching lines");
});

test("the list scrolls sideways to a match, and returns to the chosen line", async ({ app, page }) => {
  await openLog(app, `${"-\n".repeat(500)}${"word ".repeat(400)}needle\n${"-\n".repeat(500)}`);
  await page.getByRole("searchbox").fill("needle");
  await page.keyboard.press("Enter");
  await expect(chosenLine(page).locator("mark")).toBeInViewport();
  await list(page).evaluate((element) => element.scrollTo(0, 0));
  await expect(chosenLine(page)).toHaveCount(0);
  await goToLine(page, 501);
  await expect(chosenLine(page)).toBeInViewport();
});

test("a complaint about a line's number goes once it is put right", async ({ app, page }) => {
  await openLog(app, "one\ntwo\n");
  await goToLine(page, 9);
  await expect(app.notice).toContainText("2");
  await page.getByRole("textbox", { name: "Go to line" }).fill("1");
  await expect(app.notice).not.toContainText("2");
});

test("on a phone, a line that is opened comes into view", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await openLog(app, "word\n".repeat(200));
  await goToLine(page, 7);
  await list(page).press("Enter");
  await expect(page.getByRole("region", { name: "The whole line" })).toBeInViewport();
});

test("a huge line is cut in the list, and opens at its match", async ({ app, page }) => {
  await openLog(app, `first\n${"word ".repeat(600_000)}needle\nlast\n`);
  await expect(list(page)).toContainText("2,999,006 more characters");
  await page.getByRole("searchbox").fill("needle");
  await page.getByRole("listbox", { name: "Matching lines" }).getByRole("option").click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "The whole line" }).locator("mark")).toBeInViewport();
  await expect(app.main).toContainText("Part 301 of 301");
});
