// What a run was busy with: its providers' starts, and each resource's steps, calls and the waits between them.

import { groupBy } from "../../base/group";
import type { Exchange, HttpMessage } from "../../parse/http/exchange";
import type { LineRange, Place } from "../../source/source";
import { isWrite } from "../progress/steps";
import { durationOf } from "../run/overview";
import type { Moment, Run, Step } from "../run/picture";

/**
 * `retry` and `poll` are the waits before a call is made again. `step` is a resource's read or write as a whole, and
 * `gap` a stretch in which nothing else is known to have gone on.
 */
export type SpanKind = "call" | "retry" | "poll" | "start" | "schema" | "step" | "gap";

/** In milliseconds from the start of the run. */
export interface Interval {
  start: number;
  end: number;
}

export interface Span extends Interval {
  kind: SpanKind;
  place: Place;
  /** Of a call, or the call that a wait ended with. */
  exchange?: number;
  /** Of a step that Terraform named. */
  action?: Step["kind"];
  /** The log tells only when it began. */
  untimed?: boolean;
}

/** Work that goes on without a break: one provider's start, one resource's work in one phase, or a call of neither. */
export interface Task extends Interval {
  owner: Owner;
  spans: Span[];
}

export interface Owner {
  /** `untied` has a provider's calls that are tied to no resource. */
  kind: "provider" | "resource" | "untied" | "gaps";
  name: string;
}

export interface TimedStep extends Pick<Step, "address" | "kind" | "place" | "took"> {
  time: number;
}

export interface TimedRun extends Pick<Run, "place" | "phases" | "providerStarts" | "outcome" | "startTime"> {
  duration: number | undefined;
  timedSteps: readonly TimedStep[];
}

export interface TimedCall extends Pick<Exchange, "index" | "provider" | "resource" | "series" | "pasted"> {
  request: Pick<HttpMessage, "place" | "time">;
  response: Pick<HttpMessage, "place" | "time"> | undefined;
}

/** The console rounds both ends of a step to whole seconds. */
const ROUNDING_MS = 1000;

export function timedRunOf(run: Run): TimedRun {
  const { place, phases, providerStarts, outcome, startTime, steps } = run;
  const timedSteps = steps.flatMap(({ address, kind, place, time, took }) =>
    time !== undefined && (isWrite({ kind }) || took) ? { address, kind, place, time, took } : [],
  );
  return { place, phases, providerStarts, outcome, startTime, duration: durationOf(run), timedSteps };
}

/** In order of their starts. Times are kept within the run, whatever the clocks of its processes say. */
export function tasksOf(run: TimedRun, calls: readonly TimedCall[]): Task[] {
  const { startTime = 0, duration = 0 } = run;
  function interval(from: number, to: number): Interval {
    const start = Math.min(Math.max(from - startTime, 0), duration);
    return { start, end: Math.min(Math.max(to - startTime, start), duration) };
  }
  const timed = calls.filter(({ request, pasted }) => request.time !== undefined && !pasted);
  const phaseAt = (time = 0): number => run.phases.findLastIndex((phase) => (phase.time ?? 0) <= time);

  const parts = [
    ...callSpans(run, timed, interval).map(({ call, span }) => {
      const { resource, provider = "", series, index, request } = call;
      const owner: Owner = resource ? { kind: "resource", name: resource.address } : { kind: "untied", name: provider };
      return { owner, part: resource ? phaseAt(request.time) : (series?.first ?? index), span };
    }),
    ...run.timedSteps.map(({ address, kind, place, time, took = 0 }) => {
      const owner: Owner = { kind: "resource", name: address };
      const span: Span = { kind: "step", action: kind, place, ...interval(time, time + took) };
      return { owner, part: phaseAt(time), span };
    }),
  ];
  const work = Array.from(
    groupBy(parts, ({ owner, part }) => `${owner.kind} ${part} ${owner.name}`).values(),
    (members) => {
      const [{ owner }] = members;
      const spans = members.map(({ span }) => span);
      return taskOf(owner, owner.kind === "resource" ? withSteps(spans) : spans);
    },
  );
  return [...providerTasks(run, interval), ...work].sort((a, b) => a.start - b.start);
}

type ToInterval = (from: number, to: number) => Interval;

function providerTasks({ providerStarts, place: { input } }: TimedRun, interval: ToInterval): Task[] {
  const between = (kind: SpanKind, from: Moment, to: Moment): Span => ({
    kind,
    place: { input, lines: [from.line, to.line] },
    ...interval(from.time, to.time),
  });
  return providerStarts.flatMap(({ provider, begun, ready, schemaRead }) => {
    if (!ready) return [];
    const schema = schemaRead ? [between("schema", ready, schemaRead)] : [];
    return taskOf({ kind: "provider", name: provider }, [between("start", begun, ready), ...schema]);
  });
}

function callSpans(
  run: TimedRun,
  calls: readonly TimedCall[],
  interval: ToInterval,
): { call: TimedCall; span: Span }[] {
  const hung = hungCalls(run, calls);
  const latest = new Map<number, { time: number; line: number }>();
  return calls.flatMap((call) => {
    const { index: exchange, request, response, series } = call;
    const { time = 0, place } = request;
    const end = response?.time ?? (hung.has(call) ? Number.POSITIVE_INFINITY : time);
    const last = Math.max(place.lines[1], response?.place.lines[1] ?? 0);
    const within = (lines: LineRange): Place => ({ input: place.input, lines });
    const spans: Span[] = [{ kind: "call", exchange, place: within([place.lines[0], last]), ...interval(time, end) }];
    const before = series && latest.get(series.first);
    if (series && before && before.time < time) {
      const lines: LineRange = [Math.min(before.line, place.lines[0]), place.lines[0]];
      spans.unshift({ kind: series.kind, exchange, place: within(lines), ...interval(before.time, time) });
    }
    if (series) latest.set(series.first, { time: end, line: last });
    return spans.map((span) => ({ call, span }));
  });
}

/** Those still waiting when the run broke off: the last call of their resource, by a provider that does log answers. */
function hungCalls({ outcome }: TimedRun, calls: readonly TimedCall[]): Set<TimedCall> {
  if (outcome !== "unknown" && outcome !== "cancelled") return new Set();
  const answering = new Set(calls.flatMap(({ response, provider }) => (response ? [provider] : [])));
  const last = new Map(calls.map((call) => [call.resource?.address ?? call.provider, call]));
  return new Set([...last.values()].filter(({ response, provider }) => !response && answering.has(provider)));
}

/** A step lasts until its last call, or the next step. Calls that no step is known for get one that just holds them. */
function withSteps(spans: Span[]): Span[] {
  const calls = spans.filter(({ kind }) => kind !== "step");
  const steps = spans.filter(({ kind }) => kind === "step").sort((a, b) => a.start - b.start);
  if (steps.length === 0 && calls.length > 1) steps.push({ ...calls[0], kind: "step", exchange: undefined });
  const lengthened = steps.map((step, at) => {
    const next = steps[at + 1]?.start ?? Number.POSITIVE_INFINITY;
    const own = calls.filter(({ start }) => start >= step.start && start < next);
    // The step's own last line may be only the last that it can have lasted.
    const { input, lines } = step.place;
    const last = own.findLast(({ place }) => place.input === input)?.place.lines[1] ?? 0;
    const place: Place = { input, lines: [lines[0], Math.max(lines[0], last)] };
    if (own.length === 0) return { ...step, place, untimed: step.end === step.start };
    const end = lastEnd(own);
    return { ...step, place, end: step.action && step.end > end + ROUNDING_MS ? step.end : end };
  });
  return [...lengthened, ...calls];
}

function taskOf(owner: Owner, spans: Span[]): Task {
  spans.sort((a, b) => a.start - b.start);
  return { owner, spans, start: spans[0].start, end: lastEnd(spans) };
}

function lastEnd(spans: readonly Span[]): number {
  return spans.reduce((end, span) => Math.max(end, span.end), 0);
}
