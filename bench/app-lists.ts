import { rmSync } from "node:fs";
import { scrollMap } from "../components/ui/lists/scroll-map";
import { formatCount } from "../lib/text/format";
import type { Sight, Tab } from "./app-tab";
import type { Bench } from "./bench";
import { writePieces } from "./grow";
import { manyExchanges } from "./shapes";

const EXCHANGES = 250_000;
const LINES_PER_EXCHANGE = 40;
const DRAWN_MS = 100;
/** Where in a list the rows lie that are gone to. Each is far from the one before, so none is cached. */
const BY_NUMBER = [0.77, 0.13, 0.999, 0.41, 0.59];
const BY_SCROLL_BAR = [0.23, 0.87, 0.05, 0.66, 1];

interface List {
  noun: string;
  count: number;
  selector: string;
  /** Selects the row of that number, counted from 1. */
  row(number: number): string;
}

/** Moves about in one run of 10 million lines and 250,000 exchanges. */
export async function benchLists(bench: Bench, tab: Tab, share: number): Promise<void> {
  const count = Math.round(EXCHANGES * share);
  const requests: List = {
    noun: "request",
    count,
    selector: "[role=grid]",
    row: (number) => `[aria-rowindex="${number + 1}"]`,
  };
  const lines: List = {
    noun: "line",
    count: count * LINES_PER_EXCHANGE,
    selector: '[aria-label="Log lines"]',
    row: (number) => `[aria-posinset="${number}"]`,
  };
  const log = bench.path("lists.log");
  writePieces(log, manyExchanges(count, LINES_PER_EXCHANGE - 2));
  const milliseconds = await tab.open(log, "requests", drawn(requests, 1));
  bench.print(`opening ${formatCount(lines.count)} lines in one run`, milliseconds / 1000, "s");
  bench.print("longest task meanwhile", await tab.longestTask(), "ms", { atMost: 100 });

  await benchReaching(bench, tab, requests);
  await benchSorting(bench, tab, requests);
  await tab.time(() => tab.find('nav a[href="#log"]').click(), drawn(lines, 1));
  await benchReaching(bench, tab, lines);
  await benchSearching(bench, tab);
  rmSync(log);
}

function drawn({ selector, row }: List, number: number): Sight {
  return { selector: `${selector} ${row(number)} [data-log-text]` };
}

async function benchReaching(bench: Bench, tab: Tab, list: List): Promise<void> {
  const { noun, count } = list;
  const ways = { number: [BY_NUMBER, goToNumber], "scroll bar": [BY_SCROLL_BAR, dragScrollBar] } as const;
  for (const [way, [places, go]] of Object.entries(ways)) {
    let slowest = 0;
    for (const place of places) slowest = Math.max(slowest, await go(tab, list, Math.ceil(place * count)));
    bench.print(`one of ${formatCount(count)} ${noun}s by ${way}, slowest`, slowest, "ms", { atMost: DRAWN_MS });
  }
  await tab.find(list.selector).hover();
  for (let turn = 0; turn < 100; turn++) await tab.page.mouse.wheel(0, -600);
  bench.print(`longest task while scrolling the ${noun}s`, await tab.longestTask(), "ms", { atMost: 100 });
}

async function goToNumber(tab: Tab, list: List, number: number): Promise<number> {
  await tab.find(`[aria-label="Go to ${list.noun}"]`).fill(String(number));
  return tab.time(() => tab.page.keyboard.press("Enter"), drawn(list, number));
}

/** A headless browser draws no scroll bar, so this sets the position that a drag of its thumb would. */
async function dragScrollBar(tab: Tab, list: List, number: number): Promise<number> {
  const element = tab.find(list.selector);
  const viewport = await element.evaluate(({ clientHeight }) => clientHeight);
  const rowHeight = await element
    .locator("[aria-selected]")
    .first()
    .evaluate((row: HTMLElement) => row.offsetHeight);
  const top = scrollMap(list.count * rowHeight, viewport).toScrollTop(number * rowHeight - viewport / 2);
  return tab.time(() => element.evaluate((it, to) => it.scrollTo(0, to), top), drawn(list, number));
}

async function benchSorting(bench: Bench, tab: Tab, { count, selector }: List): Promise<void> {
  await tab.page.keyboard.press("Escape");
  await tab.find(selector).evaluate((grid) => grid.scrollTo(0, 0));
  const second = `${selector} [aria-rowindex="4"]`;
  await tab.find(`${second} [data-log-text]`).waitFor();
  const sort = (): Promise<void> => tab.find('[role=columnheader] button:has-text("Path")').click();
  const milliseconds = await tab.time(sort, { selector: second, text: "/v1/things/10" });
  bench.print(`sorting ${formatCount(count)} requests by path`, milliseconds, "ms");
  bench.print("longest task while sorting", await tab.longestTask(), "ms", { atMost: 100 });
}

async function benchSearching(bench: Bench, tab: Tab): Promise<void> {
  const search = (): Promise<void> => tab.find('[aria-label="Search the log"]').fill("Sending HTTP");
  const first = await tab.time(search, { selector: '[aria-label="Matching lines"] [data-log-text]' });
  bench.print("a search's first hits, from the last key", first, "ms");

  const stop = (): Promise<void> => tab.find('search button:has-text("Stop")').click();
  bench.print("stopping the search", await tab.time(stop, { selector: "search", text: "stopped at" }), "ms");
  const resume = (): Promise<void> => tab.find('search button:has-text("Continue")').click();
  const rest = await tab.time(resume, { selector: "search [role=status][aria-busy=false]:only-child" });
  bench.print("the rest of the search", rest / 1000, "s");
  bench.print("longest task while searching", await tab.longestTask(), "ms", { atMost: 100 });
}
