import type { Place } from "../../source/source";
import type { Span, SpanKind } from "./tasks";

/** Where several things go on at once, the moment counts for the first of these. */
export const ACTIVITIES = ["calls", "retries", "polls", "providers", "resources", "other"] as const;

export type Activity = (typeof ACTIVITIES)[number];

export const ACTIVITY_OF: Record<SpanKind, Activity> = {
  call: "calls",
  retry: "retries",
  poll: "polls",
  start: "providers",
  schema: "providers",
  step: "resources",
  gap: "other",
};

export interface Shares {
  /** In milliseconds. They add up to the run's duration. */
  spent: Record<Activity, number>;
  gaps: Span[];
}

/** Shares out each moment of a run, and finds the stretches that no span covers. */
export function sharesOf(spans: readonly Span[], duration: number, { input, lines }: Place): Shares {
  const edges = spans.flatMap(({ kind, start, end, place }) => {
    // A step can come from output that was given beside the log.
    const [first, last] = place.input === input ? place.lines : [lines[0], lines[0]];
    return [
      { time: start, line: first, activity: ACTIVITY_OF[kind], change: 1 },
      { time: end, line: last, activity: ACTIVITY_OF[kind], change: -1 },
    ];
  });
  edges.sort((a, b) => a.time - b.time);
  edges.push({ time: duration, line: lines[1], activity: "other", change: 0 });

  const [open, spent] = [zeros(), zeros()];
  const gaps: Span[] = [];
  let [start, first] = [0, lines[0]];
  for (const { time, line, activity, change } of edges) {
    const current = ACTIVITIES.find((it) => open[it] > 0) ?? "other";
    spent[current] += time - start;
    if (current === "other" && time > start) {
      gaps.push({ kind: "gap", start, end: time, place: { input, lines: [first, Math.max(first, line)] } });
    }
    open[activity] += change;
    [start, first] = [time, Math.max(first, line)];
  }
  return { spent, gaps };
}

function zeros(): Record<Activity, number> {
  return { calls: 0, retries: 0, polls: 0, providers: 0, resources: 0, other: 0 };
}
