import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { SAMPLES } from "../workers/samples";
import { App } from "./support/app";
import { FIRST_SCREEN_KILOBYTES, loadedKilobytes } from "./support/scripts";
import { BUILT_APP, serveSite } from "./support/site";
import { expect, test } from "./support/test";

async function storedForOffline(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

test("the app runs under a sub-path, and offline after the first visit", async ({ page }) => {
  const site = await serveSite({ path: "/tools/tfsift/" });
  const app = new App(page);
  await app.visit(site.url);
  await storedForOffline(page);
  expect(site.requests.filter((path) => !path.startsWith("/tools/tfsift/"))).toEqual([]);
  await site.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

  await app.visit(site.url);
  await page.getByRole("button", { name: SAMPLES[0].title }).click();
  await app.opened();
  expect(await app.downloadLog()).toContain("REDACTED-token-1");
});

test("the next visit picks up a new version, which is then the one kept for offline use", async ({
  page,
  context,
}, info) => {
  const folder = info.outputPath("site");
  const change = (name: string, edit: (text: string) => string): void =>
    writeFileSync(join(folder, name), edit(readFileSync(join(folder, name), "utf8")));
  cpSync(BUILT_APP, folder, { recursive: true });
  const site = await serveSite({ folder });
  await new App(page).visit(site.url);
  await storedForOffline(page);
  const [oldCache] = await page.evaluate(() => caches.keys());

  change("index.html", (html) => html.replace("<html", "<html data-newer"));
  change("service-worker.js", (script) => script.replace(oldCache.split(" ")[2], "newer"));
  await page.reload();
  await expect(page.locator("html[data-newer]")).toBeAttached();
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
    .toBe("installed");
  await page.close();
  await site.stop();

  const newest = context.serviceWorkers().at(-1);
  await expect.poll(() => newest?.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/newer$/)]);
  const later = await context.newPage();
  await new App(later).visit(site.url);
  await expect(later.locator("html[data-newer]")).toBeAttached();
});

test("the first screen's JavaScript is within its budget", async ({ app }) => {
  const kilobytes = await loadedKilobytes(app.page);
  expect(kilobytes).toBeGreaterThan(0);
  expect(kilobytes).toBeLessThan(FIRST_SCREEN_KILOBYTES);
});
