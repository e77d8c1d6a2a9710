export const VIEWS = ["review", "triage", "requests", "log", "timeline", "compare", "share"] as const;

export type View = (typeof VIEWS)[number];

/** What is chosen in a view. Only whole numbers, since the browser's history keeps them after the tab is gone. */
export type Selection = Readonly<Record<string, number | undefined>>;

export interface Route {
  view: View;
  selection: Selection;
}

/** Such as `#log?input=0&line=120`. */
export function toFragment({ view, selection }: Route): string {
  const pairs = Object.entries(selection).filter(([, index]) => Number.isSafeInteger(index));
  return `#${view}${pairs.length > 0 ? "?" : ""}${pairs.map((pair) => pair.join("=")).join("&")}`;
}

export function parseFragment(fragment: string): Route | undefined {
  const [name, query] = fragment.slice(1).split("?");
  const view = VIEWS.find((known) => known === name);
  if (!view) return undefined;
  const pairs = [...new URLSearchParams(query)].filter(([, index]) => /^\d{1,15}$/.test(index));
  return { view, selection: Object.fromEntries(pairs.map(([key, index]) => [key, Number(index)])) };
}
