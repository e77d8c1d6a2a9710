import { gunzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { loadCase } from "../corpus/cases";
import { EMAIL, SAMPLE_LOG, SAMPLE_PLAN, SAMPLE_TRAFFIC } from "../lib/testing/sample-log";
import { TENANTS } from "../lib/testing/tenants";
import { App, type Downloaded, type MadeFile } from "./support/app";
import { leaksOf, smallLog, TOKEN, TUNNEL_CASE } from "./support/logs";
import { expect, test } from "./support/test";

const REAL_BUGS = [
  TUNNEL_CASE,
  "made-cloudstack-acl",
  "rec-google-firewall",
  "made-bigip-profiles",
  "made-fastly-activation",
];

async function downloadAs(app: App, format: string): Promise<Downloaded> {
  await app.page.getByRole("radio", { name: format }).check();
  return app.download();
}

function unzippedText(zip: Uint8Array): string {
  return Object.entries(unzipSync(zip))
    .map(([name, bytes]) => `${name}\n${strFromU8(bytes)}`)
    .join("\n");
}

async function rulesOnScreen(app: App): Promise<(string | undefined)[]> {
  const findings = app.main.locator("[data-rule]");
  await findings.first().waitFor();
  return [...new Set(await findings.evaluateAll((all) => all.map((finding) => finding.dataset.rule)))].sort();
}

for (const name of REAL_BUGS) {
  test(`a slice of ${name} goes from reporter to maintainer with the same findings`, async ({
    app,
    page,
    browser,
    site,
  }) => {
    await app.openCase(name);
    await app.go("Triage");
    const rules = await rulesOnScreen(app);
    expect(rules).toEqual(expect.arrayContaining(loadCase(name).truth.expect?.map(({ rule }) => rule) ?? []));

    await app.go("Share");
    await app.button("A slice").click();
    await app.settled();
    for (const finding of await page.getByRole("group", { name: "Findings" }).getByRole("checkbox").all())
      await finding.check();
    const bundle = await downloadAs(app, "Bundle");
    expect(leaksOf(name, unzippedText(bundle.content))).toEqual([]);

    const maintainer = new App(await browser.newPage());
    await maintainer.visit(site.url);
    await maintainer.open([bundle]);
    await maintainer.expectView("Triage");
    await expect(maintainer.main).toContainText("a slice of a log");
    expect(await rulesOnScreen(maintainer)).toEqual(rules);
    await maintainer.page.close();
  });
}

test("every format downloads whole, at the size that was shown, with no secret", async ({ app }) => {
  await app.openCase(TUNNEL_CASE);
  const log = await app.downloadLog();
  await expect(app.main).toContainText(`${Math.round(Buffer.byteLength(log) / 1000)} kB`);
  expect(gunzipSync((await downloadAs(app, "Compressed log")).content).toString()).toBe(log);

  const issue = (await downloadAs(app, "Issue text")).content.toString();
  const har = (await downloadAs(app, "HTTP archive")).content.toString();
  expect(issue).toContain("soft-deleted");
  expect(JSON.parse(har).log.entries).toHaveLength(loadCase(TUNNEL_CASE).truth.exchanges?.length ?? -1);
  expect(leaksOf(TUNNEL_CASE, issue + har)).toEqual([]);
});

test("a bundle carries the reporter's note, redacted, and a damaged or newer one is refused", async ({ app, page }) => {
  await app.open([smallLog()]);
  await app.go("Share");
  await page.getByRole("radio", { name: "Bundle" }).check();
  await page.getByRole("textbox", { name: "Your note" }).fill(`It fails with ${TOKEN} only. Ask Zorbulon.`);
  const leaving = page.getByRole("region", { name: "Your note, as it will leave" });
  await expect(leaving).toHaveText("It fails with REDACTED-token-1 only. Ask Zorbulon.");
  await expect(leaving.locator("mark")).toHaveText(["Zorbulon"]);
  const bundle = await app.download();
  await app.button("Close the log").click();

  const files = unzipSync(bundle.content);
  const newer = { ...JSON.parse(strFromU8(files["manifest.json"])), format: 999 };
  await app.choose([
    { name: "newer.zip", content: zipSync({ ...files, "manifest.json": strToU8(JSON.stringify(newer)) }) },
  ]);
  await expect(app.alert).toContainText(/newer/);
  await app.choose([{ name: "cut.zip", content: bundle.content.subarray(0, bundle.content.length / 2) }]);
  await expect(app.alert).toContainText(/damaged|cut short/);

  await app.open([bundle]);
  await expect(app.main).toContainText("It fails with REDACTED-token-1 only.");
  await app.button("Hide this").click();
  await app.button("About this bundle, and its note").click();
  await expect(page.getByRole("dialog")).toContainText("It fails with REDACTED-token-1 only.");
});

test("the plan's JSON gives a reproduction, and is shipped only when that is asked for", async ({ app, page }) => {
  const namesIn = ({ content }) => Object.keys(unzipSync(content));
  await app.open(Object.values(TENANTS));
  await app.go("Share");
  await expect(app.main).toContainText("6 resources, whose plan had 6 changes. The log has all that a replay needs");
  await app.expectAccessible();
  expect(namesIn(await app.download())).toContain("repro/main.tf.json");

  await page.getByRole("checkbox", { name: "Add a reproduction" }).uncheck();
  expect(namesIn(await app.download()).filter((name) => name.endsWith(".json"))).toEqual(["manifest.json"]);
  await page.getByRole("checkbox", { name: "JSON itself" }).check();
  expect(namesIn(await app.download()).at(-1)).toMatch(/^inputs\/3-/);
});

async function addFile(app: App, file: MadeFile): Promise<void> {
  await app.page.getByTitle("List the inputs, or add more").click();
  await app.choose([file], "Add files");
  await expect(app.page.getByTitle("List the inputs, or add more")).toContainText("+1");
  await app.opened();
}

async function chooseProfile(app: App, profile: string): Promise<void> {
  await app.go("Review");
  await app.button(profile).click();
  await expect(app.notice).toContainText(/profile/i);
}

test("the note and the slice outlast an added file and a change of profile", async ({ app, page }) => {
  await app.open([{ name: "run.log", content: SAMPLE_TRAFFIC.replaceAll("pool.web", `pool.web["${EMAIL}"]`) }]);
  await app.go("Share");
  await page.getByRole("radio", { name: "Issue text" }).check();
  const note = page.getByRole("textbox", { name: "Your note" });
  await note.fill("x".repeat(4001));
  await expect(app.alert).toContainText("The note is longer");
  await expect(app.button("Try again")).toHaveCount(0);
  await note.fill("It **comes back**.");
  await expect(app.main).toContainText("18 of 4,000");
  await app.button("A slice").click();
  await page.getByRole("checkbox", { name: "user1@domain1.example" }).check();

  await addFile(app, { name: "plan.txt", content: SAMPLE_PLAN.replaceAll("pool.web", `pool.web["${EMAIL}"]`) });
  await chooseProfile(app, "Credentials");
  await app.go("Share");
  await expect(page.getByRole("checkbox", { checked: true })).toHaveAccessibleName(`widget_pool.web["${EMAIL}"]`);
  expect((await app.download()).content.toString()).toMatch(/^It \*\*comes back\*\*\..*This describes a slice/s);
});

test("a bundle opens under its own profile, which a raw log that is added does not get", async ({ app }) => {
  await app.open([{ name: "run.log", content: SAMPLE_LOG }]);
  await chooseProfile(app, "Credentials");
  await app.go("Share");
  const bundle = await downloadAs(app, "Bundle");
  await app.button("Close the log").click();

  await app.open([bundle]);
  expect(await app.downloadLog()).toContain(EMAIL);
  await addFile(app, { name: "second.log", content: SAMPLE_LOG });
  expect(await app.downloadLog()).not.toContain(EMAIL);
});
