import type { Interval, Span, SpanKind } from "../../model/timeline/tasks";

/** About as many as a lane is wide in pairs of pixels. */
const SLOTS = 400;

export interface Bar extends Interval {
  kind: SpanKind | "failed-call";
  /** Which of the lane's spans it is: the first, if it stands for several. */
  span: number;
}

/** The spans that lie in view. Those of one kind that add less than a slot to each other are drawn as one. */
export function barsOf(spans: readonly Span[], shown: Interval, hasFailed: (exchange: number) => boolean): Bar[] {
  const slot = (shown.end - shown.start) / SLOTS;
  const latest = new Map<Bar["kind"], { bar: Bar; since: number }>();
  const bars: Bar[] = [];
  for (const [span, { start, end, exchange, kind: own }] of spans.entries()) {
    if (start > shown.end) break;
    if (end < shown.start) continue;
    const kind = own === "call" && exchange !== undefined && hasFailed(exchange) ? "failed-call" : own;
    const last = latest.get(kind);
    if (last && (start - last.since < slot || end <= last.bar.end)) last.bar.end = Math.max(last.bar.end, end);
    else {
      const bar: Bar = { kind, span, start, end };
      latest.set(kind, { bar, since: Math.max(start, shown.start) });
      bars.push(bar);
    }
  }
  return bars;
}

/** Of intervals in order that do not overlap: those in view, joined where less than a slot lies between them. */
export function bandsOf(intervals: readonly Interval[], shown: Interval): Interval[] {
  const slot = (shown.end - shown.start) / SLOTS;
  const bands: Interval[] = [];
  for (const { start, end } of intervals) {
    if (end < shown.start || start > shown.end) continue;
    const last = bands.at(-1);
    if (last && start - last.end < slot) last.end = end;
    else bands.push({ start, end });
  }
  return bands;
}
