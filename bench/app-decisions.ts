import type { Tab } from "./app-tab";
import type { Bench } from "./bench";

const SHOWN_MS = 200;
const NOTICE = '[aria-label="Notices"]';

/** Each decision is made while the analysis is still catching up with the one before. */
export async function benchDecisions(bench: Bench, tab: Tab): Promise<void> {
  const { keyboard } = tab.page;

  async function decide(what: string, key: string, selector: string, text: string): Promise<void> {
    const milliseconds = await tab.time(() => keyboard.press(key), { selector, text });
    bench.print(`a decision shows: ${what}`, milliseconds, "ms", { atMost: SHOWN_MS });
  }

  await keyboard.press("1");
  await tab.find('[aria-label="Kinds"] button:has-text("Emails")').click();
  await tab.find('h3:has-text("@")').waitFor();
  await decide("keep a value", "e", '[aria-label="Removed values"]', "Stays");
  await decide("undo", "Control+z", NOTICE, "Undone");

  await tab.find('[role=tab]:has-text("What is left")').click();
  await tab.find('button:has-text("Redact this value")').waitFor();
  await decide("redact a value", "r", '[aria-label="Values that are left"]', "Redacting");
  await tab.find(`${NOTICE}:has-text("redacted everywhere")`).waitFor();
  bench.print("longest task while deciding", await tab.longestTask(), "ms", { atMost: 100 });
}
