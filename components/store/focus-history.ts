// A screen is built anew on each visit, so the element that had the focus is found again by what it is called.

const FOCUSABLE = "main :is(button, a, input, select, summary, [tabindex])";

interface Focused {
  name: string;
  /** Among the elements of that name. */
  position: number;
}

/** By the address of the step in the history. It may hold a log's text, so it is kept out of the history itself. */
const focused = new Map<string, Focused>();
let waiting: AbortController | undefined;

export function rememberFocus(fragment: string): void {
  waiting?.abort();
  const element = document.activeElement;
  if (!element?.matches(FOCUSABLE)) focused.delete(fragment);
  else
    focused.set(fragment, { name: nameOf(element), position: named(nameOf(element)).indexOf(element as HTMLElement) });
}

/** Waits for the screen's parts to load, until the user does something else. */
export function restoreFocus(fragment: string): void {
  waiting?.abort();
  const wanted = focused.get(fragment);
  if (!wanted) return;
  const own = new AbortController();
  const observer = new MutationObserver(attempt);
  function attempt(): void {
    const element = wanted && named(wanted.name)[wanted.position];
    if (!element || document.querySelector("main [data-loading]")) return;
    own.abort();
    element.focus();
  }
  waiting = own;
  own.signal.addEventListener("abort", () => observer.disconnect());
  for (const event of ["keydown", "pointerdown"]) addEventListener(event, () => own.abort(), { signal: own.signal });
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-loading"] });
  attempt();
}

export function forgetFocus(): void {
  waiting?.abort();
  focused.clear();
}

function named(name: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((element) => nameOf(element) === name);
}

function nameOf(element: Element): string {
  return `${element.tagName} ${element.getAttribute("aria-label") ?? element.textContent}`;
}
