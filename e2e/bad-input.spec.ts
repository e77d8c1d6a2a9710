import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { KEEP_NAMES, smallLog, TOKEN } from "./support/logs";
import { expect, test } from "./support/test";

test("an empty file, a picture, a folder and a damaged archive are each named, and the app goes on", async ({
  app,
  page,
}, info) => {
  await app.choose([{ name: "empty.log", content: "" }]);
  await expect(app.alert).toContainText(/is empty/);

  await app.choose([{ name: "run.log", content: await page.screenshot() }]);
  await expect(app.alert).toContainText(/picture|image/);

  mkdirSync(info.outputPath("logs"));
  await app.drop(info.outputPath("logs"));
  await expect(app.alert).toContainText("logs holds no .tf");

  await app.choose([{ name: "run.log.gz", content: gzipSync("a line\n".repeat(99)).fill(255, 10) }]);
  await expect(app.alert).toContainText(/damaged/);

  writeFileSync(info.outputPath("run.log"), smallLog().content);
  await app.drop(info.outputPath("run.log"));
  await app.opened();
  await app.expectView("Review");
});

test("adding a file that cannot be read leaves the open log as it was", async ({ app, page }) => {
  await app.open([smallLog()]);
  await page.getByRole("button", { name: "run.log" }).click();
  await app.choose([{ name: "shot.png", content: await page.screenshot() }], "Add files");
  await expect(app.notice).toContainText(/picture|image/);
  expect(await app.downloadLog()).toContain("Bearer REDACTED-token-1");
});

test("markup in a log and in its name stays text in every view", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.open([smallLog({ name: `${markup}.log`, codeName: markup }), KEEP_NAMES]);
  await expect(page.getByRole("banner")).toContainText(markup);
  for (const view of ["Review", "Triage", "Requests", "Log", "Timeline", "Share"] as const) {
    await app.go(view);
    await expect(page.locator("img")).toHaveCount(0);
    await expect(app.main).not.toContainText(TOKEN);
  }
  await expect(page.getByRole("list", { name: "Preview" })).toContainText(markup);
});

test("a state file only teaches, and a log without DEBUG lines is named, with what to run instead", async ({ app }) => {
  const state = { version: 4, terraform_version: "1.9.0", serial: 3, lineage: "a", outputs: {}, resources: [] };
  await app.choose([{ name: "run.log", content: JSON.stringify(state, null, 2) }]);
  await expect(app.main).toContainText("Learning from 1 file");

  await app.open([{ name: "plan.txt", content: "No changes. Your infrastructure matches the configuration.\n" }]);
  await app.expectView("Triage");
  await expect(app.page.getByRole("region", { name: "Overview" })).toContainText(/no DEBUG lines.*TF_LOG=DEBUG/s);
});

test("what an archive holds besides text is said to be left out", async ({ app, page }) => {
  const files = { "run.log": strToU8(String(smallLog().content)), "shot.png": await page.screenshot() };
  await app.open([{ name: "logs.zip", content: zipSync(files) }]);
  await expect(app.main).toContainText("Left out of the archive: 1 file");
  await app.button("See which, and why").click();
  await expect(page.getByRole("dialog")).toContainText(/shot\.png.*(picture|image)/);
  await app.expectAccessible();
});

test("bytes that are not UTF-8 get a notice", async ({ app }) => {
  await app.open([{ name: "run.log", content: Buffer.from(`tw\xf6\n${smallLog().content}`, "latin1") }]);
  await expect(app.main).toContainText("run.log has bytes that are not UTF-8, first on line 1");
});
