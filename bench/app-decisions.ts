import type { Sight, Tab } from "./app-tab";
import { type Bench, inSeconds } from "./bench";

const NOTICE = '[aria-label="Notices"]';

/** Each decision is made while the analysis is still catching up with the one before. */
export async function benchDecisions(bench: Bench, tab: Tab): Promise<void> {
  const { keyboard } = tab.page;

  async function decide(what: string, key: string, sight: Sight, done: string): Promise<void> {
    let shown = 0;
    const applied = await tab.time(
      async () => {
        shown = await tab.time(() => keyboard.press(key), sight);
      },
      { selector: NOTICE, text: done },
    );
    const note = `holds for the whole log after ${inSeconds(applied / 1000)}`;
    bench.print(`a decision shows: ${what}`, shown, "ms", { atMost: 200, note });
  }

  await keyboard.press("1");
  await tab.find('[aria-label="Kinds"] button:has-text("Emails")').click();
  await tab.find('h3:has-text("@")').waitFor();
  await decide("keep a value", "e", { selector: '[aria-label="Removed values"]', text: "Stays" }, "now stays");

  await tab.find('[role=tab]:has-text("What is left")').click();
  const next = await tab.find('[aria-label="Words that are left"] [aria-posinset="2"] span').textContent();
  await decide("redact a word", "r", { selector: "main h3", text: next ?? "" }, "Added");
  bench.print("longest task while deciding", await tab.longestTask(), "ms", { atMost: 100 });
}
