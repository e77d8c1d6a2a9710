import { acrossCuts } from "./cuts";
import { exporting } from "./export";
import { LEARN_SCANS } from "./learn/scans";
import { patternMatches } from "./patterns";
import { leftovers } from "./review/leftovers";
import { placesOf, tally } from "./review/occurrences";
import type { RunScan, ScanTable } from "./segment";
import { naming } from "./strict/names";
import { unknownWords } from "./strict/word-scan";

export const REDACT_SCANS = {
  ...LEARN_SCANS,
  acrossCuts,
  naming,
  unknownWords,
  patternMatches,
  exporting,
  tally,
  placesOf,
  leftovers,
} satisfies ScanTable;

export type RedactScan = RunScan<typeof REDACT_SCANS>;
