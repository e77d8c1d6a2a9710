// What becomes of settings, folders and further logs that arrive on the page.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { privateWordsIn, TENANTS, TENANTS_PROJECT } from "../lib/testing/tenants";
import type { App, MadeFile } from "./support/app";
import { EMAIL, smallLog, TOKEN } from "./support/logs";
import { expect, test } from "./support/test";
import { onlyWorker } from "./support/workers";

function log(name = "run.log"): MadeFile {
  return { name, content: `${smallLog().content}the blue door, the green gate\n` };
}

function settings(fields: object): MadeFile {
  return { name: "mine.json", content: JSON.stringify({ format: 1, ...fields }, null, 2) };
}

const REMOVES_GREEN = settings({ decisions: [{ action: "remove", text: "green" }] });

function drop(app: App, ...files: MadeFile[]): Promise<void> {
  const paths = files.map(({ name }) => test.info().outputPath(name));
  for (const [index, { content }] of files.entries()) writeFileSync(paths[index], content);
  return app.drop(...paths);
}

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor();
  for (let step = 0; step < 100 && !(await target.evaluate((it) => it === document.activeElement)); step++) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("settings that keep tokens need confirming for each log", async ({ app, page }) => {
  await app.open([log(), settings({ kinds: { token: false } })]);
  await expect(app.main).toContainText("That needs confirming for each log");
  await app.expectAccessible();
  expect(await app.downloadLog()).not.toContain(TOKEN);
  await app.go("Review");
  await app.button("Leave them in this log").click();
  await app.button("Leave it in the log").click();
  await expect(app.main).toContainText("You chose to leave 1 credential");
  expect(await app.downloadLog()).toContain(TOKEN);

  await drop(app, log("next.log"));
  await page.getByRole("checkbox", { name: "to a new log too" }).check();
  await app.button("Open as a new log").click();
  await expect(app.main).toContainText("That needs confirming for each log");
  expect(await app.downloadLog()).not.toContain(TOKEN);
});

test("settings that arrive with a second log apply to it", async ({ app, page }) => {
  await app.open([log()]);
  await drop(app, log("next.log"), REMOVES_GREEN);
  await app.button("Open as a new log").click();
  await expect(page.getByRole("banner")).toContainText("next.log");
  await expect(page.getByRole("banner")).not.toContainText("+1");
  expect(await app.downloadLog()).not.toContain("green");
});

test("settings are laid over unsaved decisions, and Undo takes them off", async ({ app, page }) => {
  await app.open([log()]);
  await app.removeWord("blue");
  await drop(app, REMOVES_GREEN);
  await expect(app.notice).toContainText("The settings were loaded");
  await expect(app.main).toContainText("Not saved");
  expect(await app.downloadLog()).toContain("the custom1 door, the custom2 gate");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.notice).toContainText("Undone");
  expect(await app.downloadLog()).toContain("the custom1 door, the green gate");
});

test("a file that is dropped while another is read is asked about", async ({ app, page }) => {
  await (await onlyWorker(page)).evaluate(() => {
    setTimeout(() => {
      for (;;);
    });
  });
  await drop(app, log());
  await expect(app.main).toContainText("Reading run.log");
  await drop(app, { name: "plan.txt", content: "No changes.\n" });
  await expect(page.getByRole("dialog")).toContainText("A log is being read");
  await app.button("Add to this log").click();
  await expect(page.getByRole("banner")).toContainText("run.log+1");
});

test("a log that is dropped on a sample takes its place", async ({ app, page }) => {
  await page.getByRole("region", { name: "Or try a sample" }).getByRole("button").first().click();
  await app.opened();
  await drop(app, log("mine.log"));
  await expect(page.getByRole("banner")).toContainText("mine.log");
  await expect(page.getByRole("banner")).not.toContainText("+");
});

test("a bundle's milder profile does not hold for a raw log that joins it, nor after Undo", async ({ app, page }) => {
  await app.open([log()]);
  await app.button("Credentials").click();
  await app.go("Share");
  await page.getByRole("radio", { name: /^Bundle/ }).check();
  const bundle = await app.download();
  await app.button("Close the log").click();

  await app.open([bundle]);
  await app.go("Review");
  await app.removeWord("blue");
  await drop(app, log("raw.log"));
  await app.button("Add to this log").click();
  await expect(page.getByRole("banner")).toContainText("+1");
  await app.button("Undo the last decision").click();
  await expect(app.notice).toContainText("Undone");
  await app.go("Share");
  await page
    .getByRole("radio", { name: /^Redacted log/ })
    .first()
    .check();
  expect((await app.download()).content.toString()).not.toContain(EMAIL);
});

test("a dropped folder teaches the open log, but for its .terraform, and can be forgotten", async ({
  app,
  page,
}, info) => {
  const folder = info.outputPath("project");
  mkdirSync(`${folder}/.terraform`, { recursive: true });
  writeFileSync(`${folder}/.terraform/other.tf`, "# Someone else's module.\n");
  writeFileSync(`${folder}/main.tf`, 'variable "motto" {\n  sensitive = true\n}\n');
  writeFileSync(`${folder}/terraform.tfvars`, 'motto = "the green gate"\n');
  await app.open([log()]);
  await app.drop(folder);
  await expect(app.notice).toContainText("2 files to learn from");
  expect(await app.downloadLog()).toContain("the blue door, REDACTED-secret-1");

  await page.getByRole("button", { name: "run.log" }).click();
  await expect(page.getByRole("region", { name: "Files to learn from" })).toHaveText(
    "project/main.tfproject/terraform.tfvars",
  );
  await app.expectAccessible();
  await app.button("Forget them").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await app.downloadLog()).toContain("the green gate");
});

test("the keyboard leads from a project's folder to a bundle", async ({ app, page }, info) => {
  const shoot = async (name: string): Promise<void> => {
    await app.settled();
    await page.screenshot({ path: info.outputPath(`${name}.png`) });
  };
  const choose = async (button: Locator, paths: string | string[]): Promise<void> => {
    // Playwright takes a moment to start listening, and a key press does not wait for that.
    const chooser = page.waitForEvent("filechooser");
    await tabTo(page, button);
    await page.keyboard.press("Enter");
    await (await chooser).setFiles(paths);
  };
  await choose(app.button("choose your project’s folder"), TENANTS_PROJECT);
  await expect(app.main).toContainText("Learning from 4 files");
  await shoot("1-open");
  await choose(app.button("Choose files"), [TENANTS.log, TENANTS.console]);
  await app.opened();
  await shoot("2-removed");

  await page.keyboard.press("/");
  await page.keyboard.type("ingest");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("heading", { name: "stands for ingest" })).toBeVisible();
  await page.keyboard.press("e");
  await expect(app.notice).toContainText("now stays");
  await shoot("3-kept");

  await tabTo(page, page.getByRole("tab", { name: "Removed" }));
  await page.keyboard.press("ArrowRight");
  await shoot("4-left");
  await page.keyboard.press("/");
  await page.keyboard.type("motto");
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await expect(app.notice).toContainText("It is redacted");
  await tabTo(page, page.getByRole("tab", { name: "What is left" }));
  await page.keyboard.press("ArrowRight");
  await shoot("5-decisions");

  await tabTo(page, app.button("Continue to Share"));
  await page.keyboard.press("Enter");
  await tabTo(page, page.getByRole("radio", { checked: true }).first());
  const bundle = page.getByRole("radio", { name: /^Bundle/ });
  for (let step = 0; step < 9 && !(await bundle.isChecked()); step++) await page.keyboard.press("ArrowDown");
  await expect(app.button("Download")).toBeEnabled();
  await shoot("6-share");
  await tabTo(page, app.button("Download"));
  const started = page.waitForEvent("download");
  await page.keyboard.press("Enter");

  const files = unzipSync(readFileSync(await (await started).path()));
  expect(Object.keys(files).filter((name) => name.startsWith("inputs/"))).toHaveLength(2);
  const text = Buffer.concat(Object.values(files)).toString();
  expect(privateWordsIn(text)).toEqual([]);
  expect(text).toContain("ingest");
  expect(text).not.toMatch(/motto/i);
});
