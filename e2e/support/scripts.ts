import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { BUILT_APP } from "./site";

export const FIRST_SCREEN_KILOBYTES = 250;

/** The scripts that the page has loaded so far, gzipped. Those of its workers are not among them. */
export async function loadedKilobytes(page: Page): Promise<number> {
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = urls.map((url) => new URL(url).pathname).filter((path) => path.endsWith(".js"));
  return scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join(BUILT_APP, path))).length, 0) / 1000;
}
