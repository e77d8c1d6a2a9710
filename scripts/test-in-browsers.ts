// Finds or installs the browsers, then runs Playwright with this script's arguments.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { findOnPath } from "../cli/programs";
import { findChromium, findFirefox } from "./browsers";
import { ROOT, succeeds } from "./run";

const NO_CHROMIUM = `No Chromium or Chrome was found, and none could be installed.
Install one and put it on the PATH, or set TFSIFT_CHROMIUM to its executable.`;

const NO_FIREFOX = `SKIPPED: the tests in Firefox.
To run them, put firefox or firefox-esr on the PATH, or set TFSIFT_FIREFOX to its executable.`;

function installDebianPackage(name: string): void {
  if (process.getuid?.() !== 0 || !findOnPath(["apt-get"])) return;
  console.error(`Installing the package ${name} for the browser tests.`);
  // One unreachable source fails the update, though the package may well be had from another.
  succeeds("apt-get update -qq");
  succeeds(`apt-get install -y -qq --no-install-recommends ${name}`, { DEBIAN_FRONTEND: "noninteractive" });
}

function provideChromium(): string | undefined {
  if (!findChromium()) installDebianPackage("chromium");
  if (!findChromium()) succeeds("playwright install --no-shell chromium");
  return findChromium();
}

function provideFirefox(): string | undefined {
  if (!findFirefox() && !process.env.TFSIFT_FIREFOX) installDebianPackage("firefox-esr");
  return findFirefox();
}

function runPlaywright(chromium: string, firefox: string | undefined): number {
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const { status } = spawnSync(process.execPath, [playwright, "test", ...process.argv.slice(2)], {
    cwd: ROOT,
    stdio: "inherit",
    env: { ...process.env, TFSIFT_CHROMIUM: chromium, TFSIFT_FIREFOX: firefox ?? process.env.TFSIFT_FIREFOX },
  });
  if (!firefox) console.error(NO_FIREFOX);
  return status ?? 1;
}

const chromium = provideChromium();
if (!chromium) console.error(NO_CHROMIUM);
process.exitCode = chromium ? runPlaywright(chromium, provideFirefox()) : 1;
