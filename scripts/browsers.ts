import { accessSync, constants, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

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

export function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
