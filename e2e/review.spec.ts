import { SAMPLE_LOG } from "../lib/testing/sample-log";
import { EMAIL, smallLog, TOKEN } from "./support/logs";
import { expect, test } from "./support/test";
import { onlyWorker } from "./support/workers";

// Ordinary words stay, so only a decision removes these.
const { name, content } = smallLog();
const LOG = { name, content: `${content}resource "example_thing" "ingest" {\n  shade = "green"\n}\nthe blue door\n` };

test.beforeEach(({ app }) => app.open([LOG]));

test("a credential is hidden until asked for, and keeping it needs confirming", async ({ app, page }) => {
  await expect(page.getByRole("region", { name: "Places of this value" })).toContainText("Bearer REDACTED-token-1");
  await expect(app.main).toContainText("rotate these");
  expect(await page.content()).not.toContain(TOKEN);
  await app.button("Reveal").click();
  await expect(page.getByRole("region", { name: "Places of this value" })).toContainText(`Bearer ${TOKEN}`);

  await app.button("Keep this value").click();
  await app.button("Cancel").click();
  await expect(page.getByRole("tab", { name: "Your decisions" })).toContainText("0");
  await app.button("Keep this value").click();
  await app.button("Leave it in the log").click();
  await expect(app.main).toContainText("You chose to leave 1 credential in the log");
  expect(await app.downloadLog()).toContain(TOKEN);
  await expect(app.main).toContainText("1 credential that you kept");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.notice).toContainText("Undone");
  expect(await app.downloadLog()).not.toContain(TOKEN);
});

test("a kept credential is removed again once the inputs change", async ({ app, page }) => {
  await app.button("Keep this value").click();
  await app.button("Leave it in the log").click();
  await expect(app.notice).toContainText("stays in the log");
  await page.getByRole("button", { name: "run.log" }).click();
  await app.choose([{ name: "notes.txt", content: "a note\n" }], "Add files");
  await expect(page.getByRole("banner")).toContainText("+1");
  expect(await app.downloadLog()).not.toContain(TOKEN);
});

test("one key redacts a word that is left, and one brings a removed word back", async ({ app, page }) => {
  await page.getByRole("tab", { name: "What is left" }).click();
  await page.getByRole("option", { name: "ingest" }).click();
  await page.keyboard.press("r");
  await expect(page.getByRole("option", { name: "ingest" })).toHaveCount(0);

  await page.getByRole("tab", { name: "Removed" }).click();
  await page.getByRole("option", { name: "nightjar" }).click();
  await page.keyboard.press("e");
  await expect(app.notice).toContainText("now stays in the log");
  await expect(page.getByRole("option", { name: "nightjar" })).toContainText("Stays");
  const redacted = await app.downloadLog();
  expect(redacted).toContain("nightjar");
  expect(redacted).not.toContain("ingest");
});

test("a text that is redacted, kept and removed again is gone", async ({ app, page }) => {
  await app.removeWord("blue");
  await expect(page.getByRole("list", { name: "Decisions" })).toContainText("blue");
  await page.getByRole("tab", { name: "Removed" }).click();
  await expect(page.getByRole("checkbox", { name: "Remove: Your own choices" })).toBeDisabled();
  await page.getByRole("option", { name: "blue" }).click();
  await app.button("Keep this value").click();
  await app.button("Remove it again").click();
  await expect(app.notice).toContainText("is removed");
  expect(await app.downloadLog()).not.toContain("blue");
});

test("a word that occurs nowhere is said to match nothing", async ({ app }) => {
  await app.addDecision("Word or value", "absent");
  await expect(app.notice).toContainText("it matches nothing");
});

test("text that is selected in the Log view is redacted everywhere, and can be revealed there", async ({
  app,
  page,
}) => {
  await app.go("Log");
  await page.getByText("the blue door").evaluate((line) => {
    const text = [...line.childNodes].find((node) => node.textContent?.includes("blue")) as Node;
    const from = text.textContent?.indexOf("blue") ?? 0;
    getSelection()?.setBaseAndExtent(text, from, text, from + "blue".length);
  });
  await app.button(/^Redact everywhere/).click();
  await expect(app.main).not.toContainText("blue");

  await page.locator("[data-placeholder^=custom]").first().click();
  await app.button(/^Show the original/).click();
  await expect(app.main).toContainText("stands for blue");
  expect(await app.downloadLog()).not.toContain("blue");
});

test("a kind and the profile can be switched", async ({ app, page }) => {
  await page.getByRole("checkbox", { name: "Remove: Emails" }).uncheck();
  await page.getByRole("checkbox", { name: "Remove: Emails" }).check();
  await app.button("Credentials").click();
  const mild = await app.downloadLog();
  expect(mild).toContain(EMAIL);
  expect(mild).not.toContain(TOKEN);

  await app.go("Review");
  await app.button("Strict").click();
  expect(await app.downloadLog()).not.toMatch(/dana|nightjar|pistachio/);
});

test("an expression removes what it matches, a bad one gets a message, and none runs away", async ({ app }) => {
  await app.addDecision("Regular expression", "CASE-(");
  await expect(app.notice).toContainText("regular expression");
  await app.addDecision("Regular expression", "(o+)+$|CASE-\\d+");
  await expect(app.notice).toContainText("It redacts 1 value");
  await app.addDecision("Key", "absent");
  await expect(app.notice).toContainText("it matches nothing");
  expect(await app.downloadLog()).not.toContain("4711");
});

test("a change that never ends can be stopped, and the decisions before it are kept", async ({ app, page }) => {
  await app.removeWord("blue");
  await app.opened();
  await (await onlyWorker(page)).evaluate(() => {
    setTimeout(() => {
      for (;;);
    });
  });
  await app.addDecision("Key", "shade");
  await app.button("Stop and drop it").click();
  await expect(app.notice).toContainText("The change was dropped");
  const redacted = await app.downloadLog();
  expect(redacted).not.toContain("blue");
  expect(redacted).toContain("green");
});

test("saved settings hold no credential, and give a follow-up log the same placeholders", async ({ app, page }) => {
  await app.removeWord("blue");
  await app.button("Save settings").click();
  await page.getByRole("checkbox", { name: "Include the map" }).check();
  const settings = await app.download("Save");
  expect(settings.name).toContain("private");
  expect(settings.content.toString()).not.toContain(TOKEN);

  await app.button("Close the log").click();
  await app.choose([settings], "Load your settings");
  await expect(app.main).toContainText("will apply to the log that you open next");
  const followUp = `${smallLog({ email: "lee@otterlabs.io" }).content}${LOG.content}`;
  await app.open([{ name: "later.log", content: followUp }]);
  const redacted = await app.downloadLog();
  expect(redacted).not.toContain("blue");
  expect(redacted.match(/user\d@domain\d\.example/g)).toEqual(["user2@domain2.example", "user1@domain1.example"]);
});

test("settings that come with a log are applied to it, and never become an input", async ({ app, page }) => {
  await app.removeWord("blue");
  await app.button("Save settings").click();
  const settings = await app.download("Save");
  await app.button("Close the log").click();

  await app.open([LOG, { ...settings, name: "notes.json" }]);
  await expect(page.getByRole("banner")).not.toContainText("+1");
  expect(await app.downloadLog()).not.toMatch(/blue|decisions/);
});

test("a placeholder that a maintainer quotes can be looked up", async ({ app, page }) => {
  await app.button("Look up a placeholder").click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill("Who is user1@domain1.example, and is REDACTED-token-1 theirs?");
  await expect(page.getByRole("dialog")).toContainText(EMAIL);
  await expect(page.getByRole("dialog")).not.toContainText(TOKEN);
});

test("leaving with unsaved decisions asks first", async ({ app, page }) => {
  await app.addDecision("Key", "flavour");
  await expect(app.notice).toContainText("Added");
  await app.button("Close the log").click();
  await app.button("Keep working").click();
  await app.expectView("Review");

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();
  await expect(page.getByRole("tab", { name: "Your decisions" })).toContainText("1");
});

test("saving says what it leaves out, and the log then stays open", async ({ app }) => {
  await app.addDecision("Regular expression", `Bearer ${TOKEN}`);
  await expect(app.notice).toContainText("Added");
  await app.button("Close the log").click();
  expect((await app.download("Save and close")).content.toString()).not.toContain(TOKEN);
  await expect(app.notice).toContainText("Saved without 1 decision");
  await app.expectView("Review");
});

test("a finding that a removal hides is named, and one click brings it back", async ({ app, page }, info) => {
  await app.button("Close the log").click();
  await app.open([{ name, content: SAMPLE_LOG.replace('"TCP" -> "tcp"', '"8.0" -> "8.0 "') }]);
  await app.addDecision("Regular expression", "8\\.0 ");
  await expect(page.getByRole("region", { name: "Hidden findings" })).toContainText(/cosmetic-diff.*if you keep 8\.0/);
  await page.getByRole("tab", { name: "Removed" }).click();
  await page.getByRole("option", { name: "Hides cosmetic-diff" }).click();
  await app.expectAccessible();
  await page.screenshot({ path: info.outputPath("costs.png") });
  await app.button("Keep it").click();
  await expect(app.main).not.toContainText("cosmetic-diff");
});
