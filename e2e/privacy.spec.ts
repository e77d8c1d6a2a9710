import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../scripts/browsers";
import { App } from "./support/app";
import { EMAIL, smallLog, TOKEN, TUNNEL_CASE } from "./support/logs";
import { BUILT_APP } from "./support/site";
import { expect, test } from "./support/test";
import { onlyWorker } from "./support/workers";

const PACKED_LOG = { name: "run.log.gz", content: gzipSync(smallLog().content) };

test("neither the page nor its worker can fetch, even from the app's own host", async ({ page, site }) => {
  await new App(page).visit(site.url);
  const probe = (url: string): Promise<string> =>
    fetch(url).then(
      () => "sent",
      () => "blocked",
    );
  expect(await page.evaluate(probe, `${site.url}probe`)).toBe("blocked");
  expect(await (await onlyWorker(page)).evaluate(probe, `${site.url}probe`)).toBe("blocked");
  expect(site.requests).not.toContain("/probe");
});

test("a whole visit asks for nothing but the app's own files", async ({ page, context, site }) => {
  const urls: string[] = [];
  context.on("request", (request) => urls.push(`${request.method()} ${request.url()}`));
  const app = new App(page);
  await app.visit(site.url);
  await app.openCase(TUNNEL_CASE);
  for (const view of ["Triage", "Requests", "Log"] as const) await app.go(view);
  await app.downloadLog();

  expect(urls.length).toBeGreaterThan(3);
  expect(urls.filter((url) => !url.startsWith(`GET ${site.url}`) && !url.startsWith(`GET blob:${site.url}`))).toEqual(
    [],
  );
  expect(site.requests.filter((path) => !existsSync(join(BUILT_APP, path)))).toEqual([]);
});

test("what is unpacked is encrypted before the browser can store it", async ({ app, page }) => {
  const worker = await onlyWorker(page);
  await worker.evaluate(() => {
    const made: Blob[] = [];
    const remember: ProxyHandler<typeof Blob> = {
      construct: (_, parts) => made[made.push(Reflect.construct(Blob.prototype.constructor, parts)) - 1],
    };
    Object.assign(globalThis, { made, Blob: new Proxy(Blob, remember) });
  });
  await app.open([PACKED_LOG]);
  const stored: string = await worker.evaluate("new Blob(made).text()");
  expect(stored.length).toBeGreaterThan(smallLog().content.length / 2);
  expect(stored).not.toMatch(/Terraform|nightjar/);
});

test("no storage holds anything of a log after it is closed, or after its tab was killed", async ({ site }, info) => {
  const profile = info.outputPath("profile");
  const browser = await chromium.launchPersistentContext(profile, { executablePath: findChromium() });
  const app = new App(await browser.newPage());
  await app.visit(site.url);
  await app.open([PACKED_LOG]);
  await app.button("Close the log").click();
  expect(await storedBy(app.page)).toEqual([]);

  await app.open([PACKED_LOG]);
  await app.removeWord("nightjar");
  await app.go("Share");
  const crashed = app.page.waitForEvent("crash");
  (await browser.newCDPSession(app.page)).send("Page.crash").catch(() => undefined);
  await crashed;

  const next = new App(await browser.newPage());
  await next.visit(site.url);
  expect(await storedBy(next.page)).toEqual([]);
  await browser.close();
  expect(filesHolding(profile, [TOKEN, EMAIL, "nightjar", "pistachio"])).toEqual([]);
});

/** All that the origin has stored, but for the offline copy of the app's own files. */
async function storedBy(page: Page): Promise<string[]> {
  const { cached, other } = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    const files = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
    const databases = (await indexedDB.databases()).map(({ name }) => `${name}`);
    return {
      cached: stores.flat().map(({ url }) => new URL(url).pathname),
      other: [
        ...Object.keys(localStorage),
        ...Object.keys(sessionStorage),
        ...databases,
        ...files,
        document.cookie,
      ].filter(Boolean),
    };
  });
  return [...other, ...cached.filter((path) => !existsSync(join(BUILT_APP, path)))];
}

function filesHolding(folder: string, values: string[]): string[] {
  const needles = values.flatMap((value) => [Buffer.from(value), Buffer.from(value, "utf16le")]);
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => {
    const path = join(folder, name);
    const content = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
    return needles.some((needle) => content?.includes(needle));
  });
}
