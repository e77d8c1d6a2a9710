import { Link2 } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import type { Interval } from "../../lib/model/timeline/tasks";
import { formatDuration } from "../../lib/text/format";
import type { LaneRow, ShownRun } from "../../lib/views/timeline/timeline-view";
import { select, useRoute } from "../store/route";
import { cx } from "../ui/cx";
import { useWorkerRows } from "../ui/lists/use-worker-rows";
import { VirtualList } from "../ui/lists/virtual-list";
import { ErrorState } from "../ui/loading/states";
import { AddressText, TailText } from "../ui/text/tail-text";
import { BAR_LOOKS, CHAIN_BAND, LABEL_WIDTH, ROW } from "./looks";
import { placed, scaled, ticksOf } from "./scale";

/** What is zoomed to gets a margin. */
const WITH_MARGIN = 1.1;

interface LanesProps {
  run: ShownRun;
  shown: Interval;
  onZoom(to: Interval): void;
}

/** A row for each provider and resource. */
export function Lanes({ run: { run, lanes, chainLanes }, shown, onZoom }: LanesProps): ReactNode {
  const { lane, span, chain } = useRoute((route) => route.selection);
  const count = chain ? chainLanes.length : lanes;
  const window = useWorkerRows("timelineLanes", [run, Boolean(chain), shown], count);
  const laneAt = (row: number): number => (chain ? chainLanes[row] : row);
  const active = chain ? chainLanes.indexOf(lane ?? -1) : (lane ?? -1);
  if (window.error) return <ErrorState error={window.error} />;

  function choose(row: number, { target }: MouseEvent): void {
    const clicked = (target as HTMLElement).dataset.span;
    select({ lane: laneAt(row), span: clicked === undefined ? undefined : Number(clicked) });
  }

  return (
    <VirtualList
      label="Providers and resources"
      isMain
      count={count}
      rowHeight={24}
      active={active < 0 ? undefined : active}
      onActiveChange={(row) => select({ lane: laneAt(row), span: undefined })}
      onOpen={(row) => {
        const opened = window.rowAt(row);
        if (opened) onZoom(scaled(opened, WITH_MARGIN));
      }}
      onRangeChange={window.onRangeChange}
      className="min-h-0 flex-1 text-xs [scrollbar-gutter:stable]"
      rowProps={(row) => ({ className: `${ROW} pr-3`, onClick: (event) => choose(row, event) })}
      renderRow={(row) => <Lane lane={window.rowAt(row)} shown={shown} chosen={row === active ? span : undefined} />}
    />
  );
}

interface LaneProps {
  lane: LaneRow | undefined;
  shown: Interval;
  /** Which of its spans. */
  chosen: number | undefined;
}

function Lane({ lane, shown, chosen }: LaneProps): ReactNode {
  if (!lane) return <span className="sr-only">Loading</span>;
  const { kind, name, busy, inChain, bars } = lane;
  return (
    <>
      <span className={cx(LABEL_WIDTH, "flex items-center gap-1.5 px-2", inChain && "font-semibold")}>
        {kind === "resource" ? <AddressText address={name} /> : <TailText text={name} tail={0} />}
        {inChain && <Link2 role="img" aria-label="in the longest chain" className="size-3.5 shrink-0 text-warning" />}
        <span className="ml-auto whitespace-nowrap font-normal text-muted tabular-nums max-sm:hidden">
          {busy === undefined ? "not timed" : formatDuration(busy)}
        </span>
      </span>
      <span aria-hidden className="relative isolate flex h-full min-w-0 flex-1 items-center *:absolute">
        {ticksOf(shown).map((tick) => (
          <span key={tick.start} className="h-full border-l" style={placed(tick, shown)} />
        ))}
        {bars.chain.map((band) => (
          <span key={band.start} className={cx("h-full", CHAIN_BAND)} style={placed(band, shown)} />
        ))}
        {bars.own.map((bar) => (
          <span
            key={bar.span}
            data-span={bar.span}
            data-kind={bar.kind}
            title={bar.end > bar.start ? formatDuration(bar.end - bar.start) : undefined}
            className={cx("min-w-0.75 rounded-xs", BAR_LOOKS[bar.kind], bar.span === chosen && "outline-2 outline-ink")}
            style={placed(bar, shown)}
          />
        ))}
      </span>
    </>
  );
}
