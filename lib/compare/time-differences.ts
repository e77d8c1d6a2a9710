import { groupBy } from "../base/group";
import { ACTIVITY_NAMES } from "../model/timeline/describe";
import { ACTIVITY_OF } from "../model/timeline/shares";
import { type Span, timedRunOf } from "../model/timeline/tasks";
import { timelineOf } from "../model/timeline/timeline";
import type { Place } from "../source/source";
import { type Both, both, type Side, type TimeDifference } from "./comparison";
import { firstPlaces } from "./details";

/** No two runs take the same time. A smaller gap is not listed. */
const NOTABLE = { ratio: 1.5, milliseconds: 5000 };

interface Stretch {
  duration: number;
  /** The longest part of it. */
  longest: { duration: number; place: Place };
  resource?: string;
}

/** The whole, each activity and each resource, where one side took notably longer. The greatest gap comes first. */
export function timeDifferences(sides: Both<Side>, formOf: (address: string) => string): TimeDifference[] {
  const stretches = both((side) => stretchesOf(sides[side], formOf));
  if (stretches.good.size === 0 || stretches.bad.size === 0) return [];
  const differences = [...new Set([...stretches.bad.keys(), ...stretches.good.keys()])].flatMap(
    (key): TimeDifference[] => {
      const own = both((side) => stretches[side].get(key));
      const resource = (own.bad ?? own.good)?.resource;
      const { good, bad } = both((side) => own[side]?.duration ?? 0);
      const isNotable =
        Math.abs(bad - good) >= NOTABLE.milliseconds && Math.max(good, bad) >= NOTABLE.ratio * Math.min(good, bad);
      // One log may tell whose a call is, and the other not.
      if (!isNotable || (resource && !(own.good && own.bad))) return [];
      const places = both((side) => firstPlaces([own[side]?.longest.place]));
      const resources = resource ? [resource] : [];
      return [{ kind: "time", change: "changed", what: resource ?? key, good, bad, resources, details: [], places }];
    },
  );
  return differences.sort((a, b) => Math.abs(b.bad - b.good) - Math.abs(a.bad - a.good));
}

function stretchesOf({ runs }: Side, formOf: (address: string) => string): Map<string, Stretch> {
  const stretches = new Map<string, Stretch>();
  function add(key: string, duration: number, longest: Stretch["longest"] | undefined, resource?: string): void {
    if (!longest) return;
    const known = stretches.get(key) ?? { duration: 0, longest, resource };
    known.duration += duration;
    if (longest.duration > known.longest.duration) known.longest = longest;
    stretches.set(key, known);
  }
  for (const run of runs) {
    const timeline = timelineOf(timedRunOf(run), run.exchanges);
    if (!timeline) continue;
    const { input, lines } = run.place;
    add("the whole run", timeline.duration, {
      duration: timeline.duration,
      place: { input, lines: [lines[0], lines[0]] },
    });
    for (const [activity, spans] of groupBy(
      timeline.lanes.flatMap((it) => it.spans),
      ({ kind }) => ACTIVITY_OF[kind],
    )) {
      add(ACTIVITY_NAMES[activity], timeline.spent[activity], longestOf(spans));
    }
    for (const { kind, name, busy, spans } of timeline.lanes) {
      if (kind === "resource" && busy !== undefined) add(formOf(name), busy, longestOf(spans), name);
    }
  }
  return stretches;
}

function longestOf(spans: readonly Span[]): Stretch["longest"] {
  const { start, end, place } = spans.reduce((best, it) => (it.end - it.start > best.end - best.start ? it : best));
  return { duration: end - start, place };
}
