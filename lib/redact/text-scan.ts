import { readRecords } from "../parse/log/records";
import { blockCount, type RawSource } from "../source/source";
import { REDACT_SCANS, type RedactScan } from "./scans";
import type { Scan, Segment } from "./segment";

/** Scans one small text in the calling thread. */
export function scanOfText(source: RawSource): RedactScan {
  const segment: Segment = {
    input: 0,
    source,
    blocks: [0, blockCount(source)],
    lines: [1, source.lineCount],
    records: () => readRecords(source),
  };
  async function* run(name: keyof typeof REDACT_SCANS, args: unknown): AsyncGenerator<unknown> {
    yield (REDACT_SCANS[name] as Scan<unknown, unknown>)(args)(segment);
  }
  return run as RedactScan;
}
