import { X } from "lucide-react";
import type { ReactNode } from "react";
import { formatDuration } from "../../lib/text/format";
import type { LaneRow, SpanRow } from "../../lib/views/timeline/timeline-view";
import { Method, Repeat, Status, Target } from "../requests/call-parts";
import { openExchange } from "../requests/request-state";
import { select, useRoute } from "../store/route";
import { IconButton, LinkButton } from "../ui/controls/button";
import { Heading, Toolbar } from "../ui/layout/panel";
import { useWorkerRows } from "../ui/lists/use-worker-rows";
import { VirtualList } from "../ui/lists/virtual-list";
import { ErrorState } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { useShortcuts } from "../ui/shortcuts";
import { LineLink, openInLog } from "../ui/text/line-link";
import { TailText } from "../ui/text/tail-text";
import { ROW } from "./looks";
import { formatOffset } from "./scale";

const ID = "spans";

/** What the chosen provider or resource did, in order. Each leads to its request or its lines. */
export function SpansPane({ run, lane }: { run: number; lane: Omit<LaneRow, "bars"> }): ReactNode {
  const span = Math.min(
    useRoute(({ selection }) => selection.span ?? 0),
    lane.spans - 1,
  );
  const window = useWorkerRows("timelineSpans", [run, lane.index], lane.spans);
  const chosen = useQuery("timelineSpans", [run, lane.index, span, span + 1]).data?.[0];
  const close = (): void => select({ lane: undefined, span: undefined });
  useShortcuts("The chosen row", [
    { keys: ["s"], description: "Go to its steps and calls", run: () => document.getElementById(ID)?.focus() },
    { keys: ["l"], description: "Open the chosen one in the log", run: () => chosen && openInLog(chosen.place) },
    { keys: ["Escape"], description: "Close it", run: close },
  ]);
  if (window.error) return <ErrorState error={window.error} />;

  return (
    <section aria-label="The chosen row" className="flex min-h-0 flex-1 flex-col">
      <Toolbar oneLine>
        <Heading level={3} className="mr-auto min-w-0">
          <TailText text={lane.name} tail={0} />
        </Heading>
        {chosen?.call && (
          <LinkButton className="min-h-6 shrink-0 text-xs" onClick={() => open(chosen)}>
            request {chosen.call.index + 1}
          </LinkButton>
        )}
        {chosen && <LineLink place={chosen.place} className="shrink-0" />}
        <IconButton icon={X} label="Close the row" size="sm" onClick={close} />
      </Toolbar>
      <VirtualList
        id={ID}
        label="Steps and calls"
        count={lane.spans}
        rowHeight={24}
        active={span}
        onActiveChange={(row) => select({ span: row })}
        onOpen={(row) => window.fetchRow(row).then((opened) => opened && open(opened))}
        onRangeChange={window.onRangeChange}
        className="min-h-0 flex-1 text-xs"
        rowProps={() => ({ className: `${ROW} gap-2 whitespace-nowrap px-2` })}
        renderRow={(row) => <SpanLine span={window.rowAt(row)} />}
      />
    </section>
  );
}

function open({ call, place }: SpanRow): void {
  if (call) openExchange(call.index);
  else openInLog(place);
}

function SpanLine({ span }: { span: SpanRow | undefined }): ReactNode {
  if (!span) return <span className="sr-only">Loading</span>;
  const { start, end, untimed, name, call } = span;
  return (
    <>
      <span className="w-20 shrink-0 text-muted tabular-nums max-sm:hidden">at {formatOffset(start)}</span>
      <span className="w-18 shrink-0 pr-2 text-right font-medium tabular-nums">
        {!untimed && formatDuration(end - start)}
      </span>
      {call ? (
        <>
          <Method call={call} />
          <Target call={call} />
          <Status call={call} />
          <Repeat call={call} />
        </>
      ) : (
        <span className="truncate">{name}</span>
      )}
    </>
  );
}
