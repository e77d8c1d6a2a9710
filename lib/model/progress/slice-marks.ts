import { counted, formatCount } from "../../text/format";

/**
 * The two lines that tfsift itself writes into a slice. They hold no value of the log, and their numbers are grouped
 * in threes so that no later redaction takes one for an id.
 */
export const SLICE_FORMAT = 2;

export type SliceMark =
  { kind: "slice"; format: number; kept: number; total: number; profile?: string } | { kind: "gap"; lines: number };

const HEADING = /^\[tfsift slice, format (\d+): ([\d,]+) of ([\d,]+) lines(?:, ([a-z]+) profile)?\]$/;
const GAP = /^\[tfsift gap: ([\d,]+) lines? left out\]$/;

/** The first line of a slice. Format 2 adds the profile, which only one other than `standard` needs. */
export function sliceHeading(kept: number, total: number, profile = "standard"): string {
  const extent = `${formatCount(kept)} of ${formatCount(total)} lines`;
  return `[tfsift slice, format ${profile === "standard" ? `1: ${extent}` : `2: ${extent}, ${profile} profile`}]`;
}

export function gapMark(lines: number): string {
  return `[tfsift gap: ${counted(lines, "line")} left out]`;
}

export function readSliceMark(line: string): SliceMark | undefined {
  if (!line.startsWith("[tfsift ")) return undefined;
  const heading = HEADING.exec(line);
  if (heading) {
    const [format, kept, total] = heading.slice(1, 4).map(ungrouped);
    return { kind: "slice", format, kept, total, profile: heading[4] };
  }
  const gap = GAP.exec(line);
  return gap ? { kind: "gap", lines: ungrouped(gap[1]) } : undefined;
}

function ungrouped(digits: string): number {
  return Number(digits.replaceAll(",", ""));
}
