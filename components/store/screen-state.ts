import { create } from "zustand";
import { useLog } from "./log";

/** State that outlives a change of view, but not the log: filters and searches, which must stay out of the URL. */
export interface ScreenState<State> {
  use(): State;
  set(change: Partial<State>): void;
}

export function screenState<State extends object>(initial: State): ScreenState<State> {
  const useStore = create<State>(() => initial);
  useLog.subscribe((log, before) => {
    if (log.serial !== before.serial || !log.opened) useStore.setState(initial, true);
  });
  return { use: useStore, set: (change) => useStore.setState(change) };
}
