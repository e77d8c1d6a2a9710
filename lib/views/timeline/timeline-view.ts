import { slowestRun, timelineOfRun } from "../../engine/timelines";
import { describeTime, ownerName } from "../../model/timeline/describe";
import type { Interval, Owner, Span, SpanKind } from "../../model/timeline/tasks";
import type { Lane, Timeline } from "../../model/timeline/timeline";
import { type CallRow, callRow } from "../report/call-row";
import type { Catalog } from "../report/catalog";
import { clip } from "../text/text";
import { type Bar, bandsOf, barsOf } from "./bars";

const NAME_CHARS = 500;
const MOST_RUNS = 200;

const SPAN_NAMES: Record<SpanKind, string> = {
  call: "call",
  retry: "pause before a retry",
  poll: "pause before a poll",
  start: "starting its process",
  schema: "reading its schema",
  step: "from its first call to its last",
  gap: "no provider starts, and no call is open",
};

export interface TimelineSummary {
  /** Those with timestamps, to choose from. Of very many, the slowest. */
  runs: { index: number; name: string; duration: number }[];
  /** Undefined if there are none. */
  shown: ShownRun | undefined;
}

export interface ShownRun extends Pick<Timeline, "duration" | "phases" | "spent"> {
  run: number;
  input: number;
  sentence: string;
  lanes: number;
  /** Those with a part in the longest chain. */
  chainLanes: number[];
}

export interface LaneRow extends Owner, Interval {
  index: number;
  busy: number | undefined;
  spans: number;
  inChain: boolean;
  bars: { own: Bar[]; chain: Interval[] };
}

export interface SpanRow extends Span {
  name: string;
  call: CallRow | undefined;
}

/** One run's timeline, as its screen asks for it. */
export class TimelineView {
  private readonly run: number | undefined;
  private readonly timeline: Timeline | undefined;
  private readonly lanes: readonly Lane[];
  private readonly chainLanes: number[];

  /** Without a run that has timestamps, it is of the slowest. */
  constructor(
    private readonly catalog: Catalog,
    run: number | undefined,
  ) {
    const { report } = catalog;
    this.run = report.runs[run ?? -1]?.duration ? run : slowestRun(report);
    this.timeline = this.run === undefined ? undefined : timelineOfRun(report, this.run);
    this.lanes = this.timeline?.lanes ?? [];
    this.chainLanes = [...this.lanes.keys()].filter((index) => this.lanes[index].chain.length > 0);
  }

  summary(): TimelineSummary {
    const { run, timeline, chainLanes } = this;
    if (run === undefined || !timeline) return { runs: [], shown: undefined };
    const { report } = this.catalog;
    const runs = report.runs
      .flatMap(({ index, command = "run", unit, duration }) =>
        duration ? { index, name: clip(unit ? `${command} in ${unit}` : command, NAME_CHARS), duration } : [],
      )
      .sort((a, b) => b.duration - a.duration)
      .filter(({ index }, rank) => rank < MOST_RUNS || index === run)
      .sort((a, b) => a.index - b.index);
    const { duration, phases, spent, lanes } = timeline;
    const { input } = report.runs[run].place;
    const sentence = describeTime(timeline);
    return { runs, shown: { run, input, duration, phases, spent, sentence, lanes: lanes.length, chainLanes } };
  }

  laneRows(chainOnly: boolean, shown: Interval, from: number, to: number): LaneRow[] {
    const { exchanges } = this.catalog.report;
    const hasFailed = (exchange: number): boolean => (exchanges[exchange].status ?? 400) >= 400;
    return (chainOnly ? this.chainLanes : [...this.lanes.keys()]).slice(from, to).map((index) => {
      const { spans, chain } = this.lanes[index];
      return { ...this.facts(index), bars: { own: barsOf(spans, shown, hasFailed), chain: bandsOf(chain, shown) } };
    });
  }

  lane(index: number): Omit<LaneRow, "bars"> | null {
    return index < this.lanes.length ? this.facts(index) : null;
  }

  spanRows(lane: number, from: number, to: number): SpanRow[] {
    return (this.lanes[lane]?.spans ?? []).slice(from, to).map((span) => ({
      ...span,
      name: (span.action ?? SPAN_NAMES[span.kind]) + (span.untimed ? ", for a time that the log does not tell" : ""),
      call: span.kind === "call" && span.exchange !== undefined ? callRow(this.catalog, span.exchange) : undefined,
    }));
  }

  private facts(index: number): Omit<LaneRow, "bars"> {
    const lane = this.lanes[index];
    const { kind, start, end, busy, spans, chain } = lane;
    const name = clip(ownerName(lane), NAME_CHARS);
    return { index, kind, name, start, end, busy, spans: spans.length, inChain: chain.length > 0 };
  }
}
