import { ChevronLeft, ChevronRight, Maximize, TimerOff, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import type { Interval } from "../../lib/model/timeline/tasks";
import { formatDuration } from "../../lib/text/format";
import type { ShownRun, TimelineSummary } from "../../lib/views/timeline/timeline-view";
import { navigate, select, useRoute } from "../store/route";
import { IconButton } from "../ui/controls/button";
import { Checkbox, Select } from "../ui/controls/fields";
import { Heading, Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { Analysing } from "../ui/loading/analysing";
import { Empty, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { Axis } from "./axis";
import { Lanes } from "./lanes";
import { fitted, formatOffset, scaled, shifted } from "./scale";
import { SpansPane } from "./spans-pane";
import { TimeSummary } from "./time-summary";

const MOVES = [
  { key: "+", label: "Zoom in", icon: ZoomIn, move: (shown: Interval) => scaled(shown, 0.5) },
  { key: "-", label: "Zoom out", icon: ZoomOut, move: (shown: Interval) => scaled(shown, 2) },
  { key: "[", label: "Earlier", icon: ChevronLeft, move: (shown: Interval) => shifted(shown, -0.5) },
  { key: "]", label: "Later", icon: ChevronRight, move: (shown: Interval) => shifted(shown, 0.5) },
  { key: "0", label: "Show the whole run", icon: Maximize, move: () => ({ start: 0, end: Number.MAX_SAFE_INTEGER }) },
];

export function TimelineScreen(): ReactNode {
  const summary = useQuery("timelineSummary", [useRoute(({ selection }) => selection.run ?? null)]);
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <Loaded query={summary} loading={<Analysing>Laying out the run…</Analysing>}>
        {({ runs, shown }) => (shown ? <Timeline key={shown.run} runs={runs} run={shown} /> : <NoTimes />)}
      </Loaded>
    </div>
  );
}

function Timeline({ runs, run }: { runs: TimelineSummary["runs"]; run: ShownRun }): ReactNode {
  const { from = 0, to = run.duration, lane, chain } = useRoute((route) => route.selection);
  const shown = fitted({ start: from, end: to }, run.duration);
  const chosen = useQuery("timelineLane", lane === undefined ? undefined : [run.run, lane]).data;

  function zoom(wanted: Interval): void {
    const { start, end } = fitted(wanted, run.duration);
    select({ from: start, to: end });
  }

  useShortcuts("Timeline", [
    ...MOVES.map(({ key, label, move }) => ({ keys: [key], description: label, run: () => zoom(move(shown)) })),
    { keys: ["Enter"], description: "Zoom to a row; among its steps and calls, open one" },
  ]);

  return (
    <>
      <Toolbar>
        <Heading>Timeline</Heading>
        {runs.length > 1 && (
          <Select
            label="Which run"
            value={String(run.run)}
            options={runs.map(({ index, name, duration }) => ({
              value: String(index),
              label: `Run ${index + 1}: ${name}, ${formatDuration(duration)}`,
            }))}
            onChange={(index) => navigate("timeline", { run: Number(index) })}
          />
        )}
        <Checkbox
          checked={Boolean(chain)}
          onChange={(checked) => select({ chain: checked ? 1 : undefined })}
          className="mr-auto ml-2 gap-1.5! text-xs"
        >
          Only the longest chain
        </Checkbox>
        <output aria-label="In view" className="text-muted text-xs tabular-nums">
          {formatOffset(shown.start)} to {formatOffset(shown.end)}
        </output>
        <span className="flex">
          {MOVES.map(({ label, icon, move }) => (
            <IconButton key={label} icon={icon} label={label} onClick={() => zoom(move(shown))} />
          ))}
        </span>
      </Toolbar>
      <TimeSummary run={run} />
      <Split label="the timeline" direction="column" initial={66}>
        <div className="flex min-h-0 flex-1 flex-col">
          <Axis run={run} shown={shown} onZoom={zoom} />
          <Lanes run={run} shown={shown} onZoom={zoom} />
        </div>
        {chosen && <SpansPane key={chosen.index} run={run.run} lane={chosen} />}
      </Split>
    </>
  );
}

function NoTimes(): ReactNode {
  return (
    <Empty title="The input has no run with timestamps" icon={TimerOff}>
      A timeline is drawn from a debug log, or from the output of a command that was run with -json.
    </Empty>
  );
}
