import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { App } from "./support/app";
import { KEEP_NAMES, repeatedLog, smallLog, TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";
import { onlyWorker, setStorageFull, shareOut, stallNextCall, stallNextReading } from "./support/workers";

test("a worker that cannot start is reported, and another try works", async ({ page, site }) => {
  const app = new App(page);
  site.withheld = /\/worker\.js$/;
  await app.visit(site.url);
  await app.choose([smallLog()]);
  await expect(app.alert).toContainText("could not start");
  site.withheld = undefined;
  await app.button("Try again").click();
  await app.opened();
});

test("a worker that dies without a word is noticed, and the decisions outlive it", async ({ app, page }) => {
  await app.open([smallLog()]);
  await app.removeWord("nightjar");
  await (await onlyWorker(page)).evaluate(() => void setTimeout(close));
  await expect(app.alert).toContainText("tfsift stopped");
  await app.button("Try again").click();
  await app.opened();
  expect(await app.downloadLog()).not.toContain("nightjar");
});

test("a file that changes while it is open gives no export, and can be chosen again", async ({ app }, info) => {
  const path = info.outputPath("growing.log");
  writeFileSync(path, `${smallLog().content}${repeatedLog(TUNNEL_CASE, 500_000)}`);
  await app.open([path]);
  await app.removeWord("nightjar");
  await app.opened();
  appendFileSync(path, "one more line\n");
  await app.page.getByRole("link", { name: "Share" }).click();
  await expect(app.alert).toContainText("was changed, moved or deleted");

  await app.choose([path], "Choose it again");
  await app.opened();
  const redacted = await app.downloadLog();
  expect(redacted).toMatch(/one more line\n$/);
  expect(redacted).not.toContain("nightjar");
});

test("a file that vanishes while it is open gives no export", async ({ app }, info) => {
  const path = info.outputPath("gone.log");
  writeFileSync(path, repeatedLog(TUNNEL_CASE, 500_000));
  await app.open([path]);
  rmSync(path);
  await app.page.getByRole("link", { name: "Share" }).click();
  await expect(app.alert).toContainText("was changed, moved or deleted");
  await app.open([smallLog()]);
});

test("one of several workers that dies is noticed", async ({ app, page }) => {
  const session = await onlyWorker(page);
  await shareOut(session);
  await app.open([{ name: "large.log", content: repeatedLog(TUNNEL_CASE, 9_000_000) }]);
  await page
    .workers()
    .find((worker) => worker !== session)
    ?.evaluate(() => void setTimeout(close));
  await expect.poll(() => page.workers().length).toBeLessThan(3);
  // If it had work, the log is closed by now. If not, Share gives it some.
  await page.keyboard.press("7");
  await expect(app.alert).toContainText("A worker stopped");
  await expect(app.button("Try again")).toBeVisible();
});

test("an export can be cancelled and started again", async ({ app, page }) => {
  await app.open([smallLog()]);
  await stallNextCall(page, "shareBuild");
  await page.getByRole("link", { name: "Share" }).click();
  await expect(app.button("Download")).toBeDisabled();
  await app.button("Cancel").click();
  await app.button("Write and check the file").click();
  expect((await app.download()).content.toString()).toContain("REDACTED-token-1");
});

test("a log that is closed while it is analysed leaves nothing behind", async ({ app, page }) => {
  await stallNextCall(page, "totals");
  await app.choose([smallLog()]);
  await expect(page.getByText("Analysing the log")).toBeAttached();
  await app.button("Close the log").click();
  await app.open([smallLog({ codeName: "kestrel" })]);
  expect(await app.downloadLog()).not.toContain("nightjar");
});

test("reading shows its progress, and can be cancelled however busy the worker is", async ({ app, page }) => {
  await stallNextReading(page);
  await app.choose([smallLog()]);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();
  await expect(app.alert).toContainText("Cancelled");
  await app.button("Try again").click();
  await app.opened();
});

test("a second file that is dropped in mid-run can take the place of the first", async ({ app, page }, info) => {
  writeFileSync(info.outputPath("second.log"), smallLog({ codeName: "kestrel" }).content);
  writeFileSync(info.outputPath(KEEP_NAMES.name), KEEP_NAMES.content);
  await stallNextReading(page);
  await app.choose([smallLog()]);
  await expect(page.getByRole("heading", { name: "Reading run.log" })).toBeVisible();
  await app.drop(info.outputPath("second.log"), info.outputPath(KEEP_NAMES.name));
  await app.button("Open as a new log").click();
  await app.opened();
  const redacted = await app.downloadLog();
  expect(redacted).toContain("kestrel");
  expect(redacted).not.toContain("nightjar");
});

test("nothing of an earlier log shows in a later one", async ({ app, page }, info) => {
  writeFileSync(info.outputPath("second.log"), smallLog({ codeName: "kestrel", email: "lee@otterlabs.io" }).content);
  await app.open([smallLog(), KEEP_NAMES]);
  await app.go("Share");
  await page.getByRole("radio", { name: "Bundle" }).check();
  await page.getByRole("textbox", { name: "Your note" }).fill("about nightjar");
  await app.drop(info.outputPath("second.log"));
  await app.button("Open as a new log").click();
  await expect(page.getByRole("banner")).toContainText("second.log");
  for (const view of ["Review", "Triage", "Requests", "Log", "Share"] as const) {
    await app.go(view);
    expect(await page.content()).not.toMatch(/nightjar|heronworks/);
  }
  await page.getByRole("radio", { name: "Bundle" }).check();
  await expect(page.getByRole("textbox", { name: "Your note" })).toHaveValue("");
});

test("with no storage left, unpacking and exporting fail with the reason, and no file is offered", async ({
  app,
  page,
}) => {
  await setStorageFull(await onlyWorker(page), true);
  await app.choose([{ name: "run.log.gz", content: gzipSync(smallLog().content) }]);
  await expect(app.alert).toContainText("no storage left to unpack");

  await app.open([smallLog()]);
  await setStorageFull(await onlyWorker(page), true);
  await app.go("Share");
  await expect(app.alert).toContainText("no storage left for a file");
  await expect(app.button("Download")).toBeDisabled();
  await expect(app.button("Compress it")).toBeVisible();
  await setStorageFull(await onlyWorker(page), false);
  await app.button("Try again").click();
  expect((await app.download()).content.toString()).toContain("REDACTED-token-1");
});
