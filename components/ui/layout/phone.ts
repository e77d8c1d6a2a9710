import { useSyncExternalStore } from "react";

const WIDE = "(min-width: 48rem)";

/** Whether the screen is below Tailwind's `md`, where panes stack and rows are short of room. */
export function isPhone(): boolean {
  return !matchMedia(WIDE).matches;
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(watchWidth, isPhone);
}

function watchWidth(onChange: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener("change", onChange);
  return () => query.removeEventListener("change", onChange);
}

/** Where panes stack, one that opens or changes can lie out of sight. Also serves as a `ref`. */
export function showOnPhone(element: Element | null): void {
  if (isPhone()) element?.scrollIntoView({ block: "start" });
}
