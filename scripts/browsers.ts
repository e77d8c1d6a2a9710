import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath } from "../cli/programs";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const FIREFOX_NAMES = ["firefox-esr", "firefox"];

/** The browser for tests and benchmarks: `TFSIFT_CHROMIUM`, else one on the PATH, else Playwright's own download. */
export function findChromium(): string | undefined {
  return process.env.TFSIFT_CHROMIUM || findOnPath(CHROMIUM_NAMES) || [chromium.executablePath()].find(existsSync);
}

/** `TFSIFT_FIREFOX`, else one on the PATH. Set it to `none` to leave Firefox out. */
export function findFirefox(): string | undefined {
  const setting = process.env.TFSIFT_FIREFOX;
  return setting === "none" ? undefined : setting || findOnPath(FIREFOX_NAMES);
}
