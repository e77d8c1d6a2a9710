// The stretch of a run that is in view, and where a time lies in it.

import type { CSSProperties } from "react";
import type { Interval } from "../../lib/model/timeline/tasks";

/** A log tells milliseconds. */
const SHORTEST_MS = 10;
const MOST_TICKS = 8;
const TICK_STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * 1000, count * 60_000]),
  ...[1, 3, 6].map((hours) => hours * 3_600_000),
].sort((a, b) => a - b);

/** In whole milliseconds, and moved or cut to lie within the run. */
export function fitted({ start, end }: Interval, duration: number): Interval {
  const length = Math.min(Math.max(Math.round(end - start), SHORTEST_MS), duration);
  const from = Math.min(Math.max(Math.round((start + end - length) / 2), 0), duration - length);
  return { start: from, end: from + length };
}

/** Longer by that factor, around its middle. */
export function scaled({ start, end }: Interval, factor: number): Interval {
  const margin = ((end - start) * (factor - 1)) / 2;
  return { start: start - margin, end: end + margin };
}

/** Later by that share of its length. */
export function shifted({ start, end }: Interval, share: number): Interval {
  return { start: start + (end - start) * share, end: end + (end - start) * share };
}

export function placed({ start, end }: Interval, shown: Interval): CSSProperties {
  const percent = (time: number): number =>
    Math.min(Math.max((100 * (time - shown.start)) / (shown.end - shown.start), 0), 100);
  return { left: `${percent(start)}%`, width: `${percent(end) - percent(start)}%` };
}

/** Round times in view, each lasting until the next. */
export function ticksOf({ start, end }: Interval): (Interval & { label: string })[] {
  const least = (end - start) / MOST_TICKS;
  const step = TICK_STEPS.find((it) => it >= least) ?? Math.ceil(least / 3_600_000) * 3_600_000;
  const ticks = [];
  for (let time = Math.ceil(start / step) * step; time < end; time += step) {
    ticks.push({ start: time, end: time + step, label: formatOffset(time) });
  }
  return ticks;
}

/** A time from the start of a run, to the millisecond: "1.25 s", "2:03.5". */
export function formatOffset(milliseconds: number): string {
  const [minutes, seconds] = [Math.floor(milliseconds / 60_000), (milliseconds % 60_000) / 1000];
  return minutes === 0 ? `${seconds} s` : `${minutes}:${seconds < 10 ? "0" : ""}${seconds}`;
}
