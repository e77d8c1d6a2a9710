import { counted, formatCount } from "../../text/format";

/**
 * The two lines that tfsift itself writes into a slice. They hold no value of the log, and their numbers are grouped
 * in threes so that no later redaction takes one for an id.
 */
export const SLICE_FORMAT = 1;

export type SliceMark = { kind: "slice"; format: number; kept: number; total: number } | { kind: "gap"; lines: number };

const HEADING = /^\[tfsift slice, format (\d+): ([\d,]+) of ([\d,]+) lines\]$/;
const GAP = /^\[tfsift gap: ([\d,]+) lines? left out\]$/;

/** The first line of a slice. */
export function sliceHeading(kept: number, total: number): string {
  return `[tfsift slice, format ${SLICE_FORMAT}: ${formatCount(kept)} of ${formatCount(total)} lines]`;
}

export function gapMark(lines: number): string {
  return `[tfsift gap: ${counted(lines, "line")} left out]`;
}

export function readSliceMark(line: string): SliceMark | undefined {
  if (!line.startsWith("[tfsift ")) return undefined;
  const heading = HEADING.exec(line);
  if (heading) {
    const [format, kept, total] = heading.slice(1).map(ungrouped);
    return { kind: "slice", format, kept, total };
  }
  const gap = GAP.exec(line);
  return gap ? { kind: "gap", lines: ungrouped(gap[1]) } : undefined;
}

function ungrouped(digits: string): number {
  return Number(digits.replaceAll(",", ""));
}
