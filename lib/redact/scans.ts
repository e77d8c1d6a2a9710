import { exporting } from "./export";
import { POLICY_SCANS } from "./policy/learn";
import { patternMatches } from "./policy/settings/patterns";
import { wordsLeft } from "./review/left";
import { census, placesOf, tally } from "./review/occurrences";
import { acrossCuts } from "./rewrite/cuts";
import type { RunScan, ScanTable } from "./segment";

export const REDACT_SCANS = {
  ...POLICY_SCANS,
  acrossCuts,
  patternMatches,
  exporting,
  tally,
  census,
  placesOf,
  wordsLeft,
} satisfies ScanTable;

export type RedactScan = RunScan<typeof REDACT_SCANS>;
