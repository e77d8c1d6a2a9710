import { create } from "zustand";
import type { OpenedLog } from "../../workers/api";

export interface LogState {
  opened?: OpenedLog;
  /** Rises whenever the redacted text changes, which makes every earlier answer of the worker stale. */
  revision: number;
}

export const useLog = create<LogState>(() => ({ revision: 0 }));
