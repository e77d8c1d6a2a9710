import { create } from "zustand";
import { forgetFocus, rememberFocus, restoreFocus } from "./focus-history";
import { parseFragment, type Route, type Selection, toFragment, type View } from "./fragment";
import { dismissError } from "./notices";

/** Safari throws past 100 changes of the history in 10 seconds, which a held arrow key would reach. */
const REPLACE_DELAY_MS = 150;

export const useRoute = create<Route>(() => ({ view: "review", selection: {} }));

/** Counts the times that the user asked to be taken somewhere. A list shows its chosen row again, though it is the same. */
export const useVisit = create<number>(() => 0);

const lastSelections = new Map<View, Selection>();
let pendingReplace: ReturnType<typeof setTimeout> | undefined;

/** Goes to a view, as a step that Back undoes. Without a selection, the view is as the user left it. */
export function navigate(view: View, selection: Selection = lastSelections.get(view) ?? {}): void {
  if (pendingReplace) replaceFragment();
  rememberFocus(location.hash);
  show({ view, selection });
  revisit();
  const fragment = toFragment({ view, selection });
  if (fragment !== location.hash) writeHistory("pushState", fragment);
}

export function revisit(): void {
  useVisit.setState((count) => count + 1, true);
}

/** Changes part of the selection; `undefined` clears a key. It makes no step in the history. */
export function select(change: Selection): void {
  const { view, selection } = useRoute.getState();
  show({ view, selection: { ...selection, ...change } });
  pendingReplace ??= setTimeout(replaceFragment, REPLACE_DELAY_MS);
}

/** Forgets what was chosen in the log before. Without a view, no log is open. */
export function resetRoute(view?: View): void {
  cancelReplace();
  lastSelections.clear();
  forgetFocus();
  show({ view: view ?? "review", selection: {} });
  writeHistory("replaceState", view ? `#${view}` : location.pathname + location.search);
}

export function followFragment(): void {
  cancelReplace();
  const route = parseFragment(location.hash);
  if (!route) return;
  rememberFocus(toFragment(useRoute.getState()));
  show(route);
  restoreFocus(location.hash);
}

function show(route: Route): void {
  if (route.view !== useRoute.getState().view) dismissError();
  lastSelections.set(route.view, route.selection);
  useRoute.setState(route);
}

function replaceFragment(): void {
  cancelReplace();
  writeHistory("replaceState", toFragment(useRoute.getState()));
}

function cancelReplace(): void {
  clearTimeout(pendingReplace);
  pendingReplace = undefined;
}

// Next wraps these methods on `history` to drive its router, whose navigations reload the page and so lose the log.
function writeHistory(method: "pushState" | "replaceState", url: string): void {
  History.prototype[method].call(history, null, "", url);
}
