import { create } from "zustand";
import type { Pack } from "../../lib/packs/pack";

/** The packs that the next log is read with. They hold nothing of a log, so they stay when one is closed. */
export const usePacks = create<{ packs: readonly Pack[] }>(() => ({ packs: [] }));
