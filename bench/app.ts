import { FIRST_SCREEN_KILOBYTES, loadedKilobytes } from "../e2e/support/scripts";
import { serveSite } from "../e2e/support/site";
import { benchDecisions } from "./app-decisions";
import { benchLists } from "./app-lists";
import { type Sight, Tab, type Visit } from "./app-tab";
import { type Bench, inSeconds } from "./bench";
import { linesHolding, timeGzip } from "./programs";

const FINDINGS: Sight = { selector: 'main:has([data-rule]) [aria-label="Diagnosis"]' };

/** Each visit is a new browser with a new profile. */
async function withSite(bench: Bench, use: (visit: Visit) => Promise<void>): Promise<void> {
  const site = await serveSite();
  try {
    await use((look) => Tab.visit(site.url, bench.path("profile"), look));
  } finally {
    await site.stop();
  }
}

export function benchAppOpening(bench: Bench): Promise<void> {
  return withSite(bench, async (visit) => {
    const kilobytes = await visit(({ page }) => loadedKilobytes(page));
    bench.print("JavaScript for the first screen, gzipped", kilobytes, "kB", { atMost: FIRST_SCREEN_KILOBYTES });
    await benchOpening(bench, visit);
  });
}

/** `share` shrinks the logs, for a quick try. */
export function benchApp(bench: Bench, share = 1): Promise<void> {
  return withSite(bench, async (visit) => {
    await visit((tab) => benchReporting(bench, tab, 200 * share));
    await visit((tab) => benchLists(bench, tab, share));
    const seconds = await visit((tab) => secondsToFindings(tab, bench.grown(200 * share).path));
    await visit((tab) => benchHuge(bench, tab, 2000 * share, seconds));
  });
}

async function secondsToFindings(tab: Tab, log: string): Promise<number> {
  return (await tab.open(log, "triage", FINDINGS)) / 1000;
}

async function benchOpening(bench: Bench, visit: Visit): Promise<void> {
  const smallLog = bench.grown(5).path;
  const { path: log, size } = bench.forSpeed();
  const { gzip, app, small } = await bench.medians({
    gzip: () => timeGzip(log),
    app: () => visit((tab) => secondsToFindings(tab, log)),
    small: () => visit((tab) => secondsToFindings(tab, smallLog)),
  });
  bench.print(`gzip -6, ${size}`, gzip, "s");
  bench.print("from the drop until findings show", app / gzip, "× gzip", { atMost: 7, note: inSeconds(app) });
  bench.print("the same, 5 MB", small, "s", { atMost: 1.5 });
}

/** A reporter's way: open, decide, download. */
async function benchReporting(bench: Bench, tab: Tab, megabytes: number): Promise<void> {
  const { path, secrets } = bench.grown(megabytes);
  await secondsToFindings(tab, path);
  const start = performance.now();
  await tab.find('[aria-label="API calls"], [aria-label="Plan and output"]').waitFor();
  bench.print("from the findings until their plan and calls show", (performance.now() - start) / 1000, "s");
  bench.print("longest task while loading", await tab.longestTask(), "ms", { atMost: 100 });

  await tab.page.keyboard.press("7");
  const ready = { selector: "main", text: "The final check passed" };
  const write = tab.find('button:has-text("Write and check"), button:has-text("Download"):enabled');
  // A small log is written without being asked for.
  if ((await write.textContent())?.includes("Write")) {
    bench.print("writing and checking the download", (await tab.time(() => write.click(), ready)) / 1000, "s");
  }
  const started = tab.page.waitForEvent("download");
  await tab.page.keyboard.press("d");
  const download = await (await started).path();
  bench.print("longest task while downloading", await tab.longestTask(), "ms", { atMost: 100 });
  bench.print("lines with a planted secret in the download", linesHolding(secrets, download), "", { atMost: 0 });

  await benchDecisions(bench, tab);
}

async function benchHuge(bench: Bench, tab: Tab, megabytes: number, secondsAtATenth: number): Promise<void> {
  const seconds = await secondsToFindings(tab, bench.grown(megabytes).path);
  const what = `${megabytes.toLocaleString("en")} MB`;
  bench.print(`${what} against a tenth`, seconds / secondsAtATenth, "×", { atMost: 12, note: inSeconds(seconds) });
  bench.print(`longest task while loading ${what}`, await tab.longestTask(), "ms", { atMost: 100 });
  if (process.platform !== "linux") return;
  bench.print(`the renderer's peak memory on ${what}`, await tab.peakMegabytes(), "MB", { atMost: 1500 });
}
