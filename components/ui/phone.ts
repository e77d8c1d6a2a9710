/** Below the width of Tailwind's `md`, panes stack and the page scrolls. */
export function isPhone(): boolean {
  return !matchMedia("(min-width: 48rem)").matches;
}
