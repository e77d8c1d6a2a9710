import { defineConfig, type Project } from "@playwright/test";
import { findChromium, findFirefox } from "./scripts/browsers";

const firefox = findFirefox();

const inChromium: Project = {
  name: "chromium",
  testIgnore: "**/e2e/terraform/**",
  use: { browserName: "chromium", launchOptions: { executablePath: findChromium() } },
};

// A stock Firefox, driven over WebDriver BiDi. It tells of no downloads, so it runs only the tests tagged for it.
const inFirefox: Project = {
  name: "firefox",
  grep: /@firefox/,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: firefox } },
};

// Only `scripts/test-with-terraform.ts` runs these, since they must be confined to loopback.
const withTerraform: Project = { name: "terraform", testDir: "e2e/terraform", use: inChromium.use };

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Only guards against hangs on a busy machine: speed is measured in `bench`.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { viewport: { width: 1280, height: 800 }, actionTimeout: 60_000 },
  projects: process.env.TFSIFT_SUITE === "terraform" ? [withTerraform] : [inChromium, ...(firefox ? [inFirefox] : [])],
});
