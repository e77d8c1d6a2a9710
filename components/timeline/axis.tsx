import { type PointerEvent, type ReactNode, useState } from "react";
import type { Interval } from "../../lib/model/timeline/tasks";
import { formatDuration } from "../../lib/text/format";
import type { ShownRun } from "../../lib/views/timeline/timeline-view";
import { openInLog } from "../ui/text/line-link";
import { LABEL_WIDTH } from "./looks";
import { placed, ticksOf } from "./scale";

/** A shorter drag is a click. */
const LEAST_DRAG = 0.01;
/** A phase with less of the view has no room for its name. */
const LEAST_NAMED = 0.04;

interface AxisProps {
  run: ShownRun;
  shown: Interval;
  onZoom(to: Interval): void;
}

/** The phases, and a ruler to drag across. */
export function Axis({ run: { phases, input }, shown, onZoom }: AxisProps): ReactNode {
  const length = shown.end - shown.start;
  const inView = ({ start, end }: Interval): number => Math.min(end, shown.end) - Math.max(start, shown.start);
  return (
    <div className="flex shrink-0 overflow-hidden border-b bg-sunken pr-3 pl-0.75 text-xs [scrollbar-gutter:stable]">
      <p className={`${LABEL_WIDTH} self-end truncate px-2 pb-1 text-muted`}>Drag across the ruler to zoom</p>
      <div className="min-w-0 flex-1">
        <div className="relative h-6 empty:hidden">
          {phases
            .filter((phase) => inView(phase) >= length * LEAST_NAMED)
            .map(({ name, line, start, end }) => (
              <button
                key={line + name}
                type="button"
                title={`${name}, ${formatDuration(end - start)}. Open its start in the log`}
                onClick={() => openInLog({ input, lines: [line, line] })}
                style={placed({ start, end }, shown)}
                className="absolute h-6 truncate border-line-strong border-l px-1.5 text-left hover:bg-hover"
              >
                <b className="font-medium">{name}</b> <span className="text-muted">{formatDuration(end - start)}</span>
              </button>
            ))}
        </div>
        <Ruler shown={shown} onZoom={onZoom} />
      </div>
    </div>
  );
}

function Ruler({ shown, onZoom }: Omit<AxisProps, "run">): ReactNode {
  const [drag, setDrag] = useState<[from: number, to: number]>();
  const dragged = drag && { start: Math.min(...drag), end: Math.max(...drag) };

  function timeAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return shown.start + (shown.end - shown.start) * Math.min(Math.max((clientX - left) / width, 0), 1);
  }

  return (
    <div
      data-ruler
      className="relative h-6 cursor-crosshair touch-none select-none border-t text-muted tabular-nums leading-6"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag([timeAt(event), timeAt(event)]);
      }}
      onPointerMove={(event) => drag && setDrag([drag[0], timeAt(event)])}
      onPointerUp={() => {
        if (dragged && dragged.end - dragged.start > (shown.end - shown.start) * LEAST_DRAG) onZoom(dragged);
      }}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      {dragged && <span className="absolute inset-y-0 bg-accent/30" style={placed(dragged, shown)} />}
      {ticksOf(shown).map((tick) => (
        <span
          key={tick.start}
          className="absolute overflow-hidden whitespace-nowrap border-l pl-1"
          style={placed(tick, shown)}
        >
          {tick.label}
        </span>
      ))}
    </div>
  );
}
