import { inputTexts, loadCase } from "../corpus/cases";
import { SAMPLES } from "../workers/samples";
import { App } from "./support/app";
import { leaksOf, repeatedLog, smallLog, TOKEN, TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";
import { onlyWorker, shareOut } from "./support/workers";

test("a reporter opens a log, reviews it, sees the bug and gets a checked file", { tag: "@firefox" }, async ({
  app,
  page,
}) => {
  await app.openCase(TUNNEL_CASE);
  await app.expectView("Review");
  await expect(page.getByRole("heading", { name: /credentials and \d+ other values removed/ })).toBeVisible();
  await expect(page.getByRole("listbox", { name: "Removed values" })).toContainText("REDACTED-token-1");

  await app.go("Triage");
  await expect(app.main).toContainText(/soft-deleted/);
  await app.go("Requests");
  await expect(app.main).toContainText("teamnet/routes");
  await app.go("Log");
  await expect(app.main).toContainText("Terraform version: 0.12.31");

  await app.go("Review");
  await app.button("Continue to Share").click();
  await expect(app.main).toContainText("The final check passed");
  await expect(page.getByRole("list", { name: "Preview" })).toContainText("Terraform version: 0.12.31");
  await expect(app.button("Download")).toBeEnabled();
});

for (const name of [TUNNEL_CASE, "rec-aws-apply", "made-powershell"]) {
  test(`the download of ${name} has every line and none of its secrets`, async ({ app }) => {
    const [original] = inputTexts(loadCase(name));
    await app.openCase(name);
    const redacted = await app.downloadLog();
    expect(leaksOf(name, original)).not.toEqual([]);
    expect(leaksOf(name, redacted)).toEqual([]);
    expect(redacted.split("\n")).toHaveLength(original.split("\n").length);
  });
}

test("a large log is shared out among workers that cannot connect either, and comes out clean", async ({
  page,
  site,
}) => {
  const app = new App(page);
  await app.visit(site.url);
  await shareOut(await onlyWorker(page));
  const log = repeatedLog(TUNNEL_CASE, 10_000_000);
  await app.open([{ name: "large.log", content: log }]);
  const redacted = await app.downloadLog();
  expect(leaksOf(TUNNEL_CASE, redacted)).toEqual([]);
  expect(redacted.split("\n").length).toBe(log.split("\n").length);
  expect(page.workers()).toHaveLength(3);
  for (const worker of page.workers()) {
    expect(
      await worker.evaluate(
        (url) =>
          fetch(url).then(
            () => "sent",
            () => "blocked",
          ),
        `${site.url}probe`,
      ),
    ).toBe("blocked");
  }
  expect(site.requests).not.toContain("/probe");
});

test("every sample opens with one click", async ({ app, page }) => {
  for (const { title } of SAMPLES) {
    await page.getByRole("button", { name: title }).click();
    await app.opened();
    await app.expectView("Review");
    await app.button("Close the log").click();
  }
});

test("a pasted log opens, and one with nothing to remove opens on Triage", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), String(smallLog().content));
  await page.getByRole("textbox", { name: "Paste a log" }).press("ControlOrMeta+v");
  await app.opened();
  await app.expectView("Review");
  const redacted = await app.downloadLog();
  expect(redacted).not.toContain(TOKEN);

  await app.button("Close the log").click();
  await app.open([{ name: "clean.log", content: redacted }]);
  await app.expectView("Triage");
});

test("a file that is added later shares the placeholders of the first", async ({ app, page }) => {
  await app.open([smallLog()]);
  await page.getByRole("button", { name: "run.log" }).click();
  await app.choose([{ name: "notes.txt", content: `it was ${TOKEN} all along\n` }], "Add files");
  await expect(page.getByRole("banner")).toContainText("+1");
  expect(await app.downloadLog()).toContain("it was REDACTED-token-1 all along");
});

test("Back returns to the view before, and the address holds only indices", async ({ app, page }) => {
  await app.open([smallLog()]);
  await page.getByRole("searchbox").fill("dana@");
  await expect(page.getByRole("option")).toHaveCount(1);
  await page.getByRole("region", { name: "Places of this value" }).getByRole("button", { name: "9" }).click();
  await app.expectView("Log");
  await expect(page).toHaveURL(/\/#log\?input=0&line=9$/);
  await page.goBack();
  await app.expectView("Review");
  await expect(page).toHaveURL(/\/#review$/);
});
