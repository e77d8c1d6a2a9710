import type { ScanTable, Segment } from "../segment";
import type { LearnOptions } from "./options";
import { RecordScanner, type SegmentSurvey } from "./record-scanner";
import { type SensitiveName, sensitiveNames } from "./sensitive-names";

export const LEARN_SCANS = {
  sensitiveNames(_: undefined): (segment: Segment) => SensitiveName[] {
    return sensitiveNames;
  },
  sightings(args: { options: LearnOptions; sensitive: SensitiveName[] }): (segment: Segment) => SegmentSurvey {
    const scanner = new RecordScanner(args.options, args.sensitive);
    return (segment) => scanner.scan(segment);
  },
} satisfies ScanTable;
