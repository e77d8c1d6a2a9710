import type { DetectorId } from "./detectors";

export interface LearnOptions {
  /** Detectors to leave out. Others may still find the same values. */
  disabled?: readonly DetectorId[];
  /** Names whose values go. Letter case, `-` and `_` do not count. */
  keys?: readonly string[];
}
