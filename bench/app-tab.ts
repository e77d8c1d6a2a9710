import { readFileSync, rmSync } from "node:fs";
import { type BrowserContext, chromium, type Locator, type Page } from "playwright-core";
import { dropFiles } from "../e2e/support/drop";
import { findChromium } from "../scripts/browsers";

/** What is to appear: an element that matches the selector, and holds the text if there is one. */
export interface Sight {
  selector: string;
  text?: string;
}

export type Visit = <Result>(use: (tab: Tab) => Promise<Result>) => Promise<Result>;

/** How long the page is open before the drop. Its worker warms up meanwhile. */
const FINDING_THE_FILE_MS = 4000;
/** Only guards against a wait that would never end. */
const PATIENCE_MS = 400_000;

/** The transpiler wraps named functions in a helper of its own, which a function sent to the page would miss. */
const PAGE_SETUP = `
  globalThis.__name = (named) => named;
  globalThis.longestTask = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });
`;

/** The built app in a Chromium of its own. It is found by CSS alone, since a query by role would be a long task itself. */
export class Tab {
  private constructor(
    private readonly browser: BrowserContext,
    readonly page: Page,
  ) {}

  /** The profile is a normal one on disk: a private window keeps every Blob in memory. */
  static async visit<Result>(url: string, profile: string, use: (tab: Tab) => Promise<Result>): Promise<Result> {
    const viewport = { width: 1440, height: 900 };
    const browser = await chromium.launchPersistentContext(profile, { executablePath: findChromium(), viewport });
    try {
      browser.setDefaultTimeout(PATIENCE_MS);
      const [page] = browser.pages();
      await page.addInitScript(PAGE_SETUP);
      await page.goto(url);
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
      await page.waitForTimeout(FINDING_THE_FILE_MS);
      const tab = new Tab(browser, page);
      await tab.longestTask();
      return await use(tab);
    } finally {
      await browser.close();
      rmSync(profile, { recursive: true, force: true });
    }
  }

  find(selector: string): Locator {
    return this.page.locator(selector).first();
  }

  /** Milliseconds from the action's first event until the frame that shows the sight, by the page's own clock. */
  async time(action: () => Promise<unknown>, sight: Sight): Promise<number> {
    const watch = await this.page.evaluateHandle(watchFor, { ...sight, patience: PATIENCE_MS });
    await action();
    return watch.evaluate(({ shown }) => shown);
  }

  /** Drops the log, and goes to the view as soon as it is offered. */
  open(log: string, view: string, sight: Sight): Promise<number> {
    return this.time(async () => {
      const offered = await this.page.evaluateHandle(watchFor, {
        selector: `nav a[href="#${view}"]`,
        patience: PATIENCE_MS,
      });
      await dropFiles(this.page, [log]);
      await offered.evaluate(async ({ shown }, to) => {
        await shown;
        document.querySelector<HTMLElement>(`nav a[href="#${to}"]`)?.click();
      }, view);
    }, sight);
  }

  /** In milliseconds, since the last call. The browser reports no task under 50 ms, so then it is 0. */
  longestTask(): Promise<number> {
    return this.page.evaluate("[longestTask, (longestTask = 0)][0]");
  }

  /** The peak resident memory of the process that runs the page and its workers. Linux only. */
  async peakMegabytes(): Promise<number> {
    const protocol = await this.browser.browser()?.newBrowserCDPSession();
    const { processInfo = [] } = (await protocol?.send("SystemInfo.getProcessInfo")) ?? {};
    const peaks = processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]));
    return (Math.max(...peaks) * 1024) / 1e6;
  }
}

/** Runs in the page. An error on screen ends the wait, since the sight would never come. */
function watchFor({ selector, text = "", patience }: Sight & { patience: number }): { shown: Promise<number> } {
  let start: number | undefined;
  for (const type of ["drop", "keydown", "click", "input", "scroll"]) {
    addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, once: true });
  }
  const shown = new Promise<number>((resolve, reject) => {
    setTimeout(reject, patience, new Error(`Never shown: ${selector} ${text}`));
    const observer = new MutationObserver(() => {
      const error = document.querySelector("main [role=alert]");
      if (error) reject(new Error(error.textContent));
      if (![...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - (start ?? Number.NaN))));
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true, attributes: true });
  });
  return { shown };
}
