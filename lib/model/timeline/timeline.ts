import { groupBy } from "../../base/group";
import type { Phase } from "../run/picture";
import { longestChain } from "./chain";
import { type Activity, sharesOf } from "./shares";
import { type Interval, type Owner, type Span, type TimedCall, type TimedRun, tasksOf } from "./tasks";

/** All that one owner did in a run. */
export interface Lane extends Owner, Interval {
  /** In order of their starts. */
  spans: Span[];
  /** The time in which anything of it went on. Undefined if the log tells only when its steps began. */
  busy: number | undefined;
  /** Its parts of the longest chain. */
  chain: Interval[];
}

export interface PhaseSpan extends Interval {
  /** `start-up` is all before the first phase. */
  name: Phase["name"] | "start-up";
  line: number;
}

/** One owner's share of the longest chain. */
export interface Link extends Owner {
  duration: number;
}

export interface Timeline {
  duration: number;
  phases: PhaseSpan[];
  /** The gaps first, then in order of their starts. */
  lanes: Lane[];
  spent: Record<Activity, number>;
  /** In the order in which they join it. */
  chain: Link[];
  /** When the first request was made. */
  firstCall: number | undefined;
}

/** Undefined for a run without timestamps. `calls` are the run's own, in order. */
export function timelineOf(run: TimedRun, calls: readonly TimedCall[]): Timeline | undefined {
  const { duration } = run;
  if (!duration) return undefined;
  const tasks = tasksOf(run, calls);
  const spans = tasks.flatMap((task) => task.spans);
  const { spent, gaps } = sharesOf(spans, duration, run.place);
  const chain = new Set(longestChain(tasks));
  const lanes = Array.from(groupBy(tasks, ({ owner }) => `${owner.kind} ${owner.name}`).values(), (own) =>
    laneOf(
      own[0].owner,
      own.flatMap((task) => task.spans),
      own.filter((task) => chain.has(task)),
    ),
  );
  if (gaps.length > 0) lanes.unshift(laneOf({ kind: "gaps", name: "" }, gaps, []));
  const firstCall = spans.reduce<number | undefined>(
    (first, { kind, start }) => (kind === "call" ? Math.min(first ?? start, start) : first),
    undefined,
  );
  return { duration, phases: phasesOf(run, duration), lanes, spent, chain: linksOf(lanes), firstCall };
}

function laneOf(owner: Owner, spans: Span[], chain: readonly Interval[]): Lane {
  spans.sort((a, b) => a.start - b.start);
  let [busy, reached] = [0, 0];
  for (const { start, end } of spans) {
    busy += Math.max(end - Math.max(start, reached), 0);
    reached = Math.max(reached, end);
  }
  const parts = chain.map(({ start, end }) => ({ start, end }));
  const timed = spans.some(({ untimed }) => !untimed);
  return { ...owner, start: spans[0].start, end: reached, spans, busy: timed ? busy : undefined, chain: parts };
}

function linksOf(lanes: readonly Lane[]): Link[] {
  return lanes
    .filter(({ chain }) => chain.length > 0)
    .sort((a, b) => a.chain[0].start - b.chain[0].start)
    .map(({ kind, name, chain }) => ({ kind, name, duration: chain.reduce((sum, it) => sum + it.end - it.start, 0) }));
}

function phasesOf({ phases, startTime = 0, place }: TimedRun, duration: number): PhaseSpan[] {
  const timed = phases.flatMap(({ name, line, time }) =>
    time === undefined ? [] : { name, line, start: Math.min(Math.max(time - startTime, 0), duration) },
  );
  if (timed.length === 0) return [];
  return [{ name: "start-up" as const, line: place.lines[0], start: 0 }, ...timed]
    .map((phase, at, all) => ({ ...phase, end: all[at + 1]?.start ?? duration }))
    .filter(({ start, end }) => end > start);
}
