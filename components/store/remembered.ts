import { create } from "zustand";
import { useLog } from "./log";

/** State that outlives a change of view, but not the log: filters and searches, which must stay out of the URL. */
export interface Remembered<State> {
  use(): State;
  set(change: Partial<State>): void;
}

export function remembered<State extends object>(initial: State): Remembered<State> {
  const useStore = create<State>(() => initial);
  useLog.subscribe((log, before) => {
    if (log.serial !== before.serial || !log.opened) useStore.setState(initial, true);
  });
  return { use: useStore, set: (change) => useStore.setState(change) };
}
