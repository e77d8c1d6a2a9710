/** Below the width of Tailwind's `md`, panes stack and the page scrolls. */
export function isPhone(): boolean {
  return !matchMedia("(min-width: 48rem)").matches;
}

/** Where panes stack, one that opens or changes can lie out of sight. Also serves as a `ref`. */
export function showOnPhone(element: Element | null): void {
  if (isPhone()) element?.scrollIntoView({ block: "start" });
}
