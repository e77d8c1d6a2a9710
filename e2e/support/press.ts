import type { Page } from "@playwright/test";

/** Presses a button in the instant that it shows beside that text, however quick the machine is, and marks the page. */
export function pressOnSight(page: Page, button: string, text: string): Promise<void> {
  return page.evaluate(
    ([name, beside]) => {
      const observer = new MutationObserver(() => {
        const found = [...document.querySelectorAll("button")].find((it) => (it.ariaLabel ?? it.textContent) === name);
        if (!found || !document.body.textContent.includes(beside)) return;
        observer.disconnect();
        found.click();
        document.documentElement.dataset.pressed = "";
      });
      observer.observe(document.body, { childList: true, subtree: true, characterData: true });
    },
    [button, text],
  );
}
