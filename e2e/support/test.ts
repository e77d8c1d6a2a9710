import { test as base, expect } from "@playwright/test";
import { App } from "./app";
import { type Site, serveSite } from "./site";

export { expect };

/** `app` is the built app on its first screen. A test fails if the page throws, or writes to the console. */
export const test = base.extend<{ site: Site; app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    await site.stop();
  },
  app: async ({ page, site }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => complaints.push(message.text()));
    const app = new App(page);
    await app.visit(site.url);
    await use(app);
    expect(complaints).toEqual([]);
  },
});
