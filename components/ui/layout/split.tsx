import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import { cx } from "../cx";

const MIN_PERCENT = 12;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -3,
  ArrowUp: -3,
  ArrowRight: 3,
  ArrowDown: 3,
  Home: -100,
  End: 100,
};

/** Sizes outlive a change of view. */
const sizes = new Map<string, number>();

interface SplitProps {
  /** Names the first pane, as in "Resize the list of requests". The size is remembered under it. */
  label: string;
  /** The first pane's share, in per cent. */
  initial?: number;
  direction?: "row" | "column";
  /** On a phone, the first pane is as tall as its content. Not for one that holds a virtual list. */
  fit?: boolean;
  /** Without a second child the first takes all the room. */
  children: [first: ReactNode, second: ReactNode];
}

/** Two resizable panes, each a flex column. On a phone they stack, and the page scrolls from one to the next. */
export function Split({
  label,
  initial = 50,
  direction = "row",
  fit,
  children: [first, second],
}: SplitProps): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const [percent, setPercent] = useState(sizes.get(label) ?? initial);
  const isRow = direction === "row";

  function resize(wanted: number): void {
    const next = Math.min(Math.max(wanted, MIN_PERCENT), 100 - MIN_PERCENT);
    sizes.set(label, next);
    setPercent(next);
  }

  function drag(event: PointerEvent): void {
    if (!root.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = root.current.getBoundingClientRect();
    resize(100 * (isRow ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height));
  }

  function step(event: KeyboardEvent): void {
    if (!Object.hasOwn(KEY_STEPS, event.key)) return;
    event.preventDefault();
    resize(percent + KEY_STEPS[event.key]);
  }

  return (
    <div
      ref={root}
      data-split
      style={{ "--first": `${percent}%` } as CSSProperties}
      className={cx("flex min-w-0 flex-col max-md:grow md:min-h-0 md:flex-1", isRow && "md:flex-row")}
    >
      <Pane fit={fit} className={second ? "md:shrink-0 md:basis-(--first)" : "grow md:flex-1"}>
        {first}
      </Pane>
      {second && (
        <>
          <hr
            tabIndex={0}
            aria-label={`Resize ${label}`}
            aria-orientation={isRow ? "vertical" : "horizontal"}
            aria-valuenow={Math.round(percent)}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={drag}
            onDoubleClick={() => resize(initial)}
            onKeyDown={step}
            className={cx(
              "relative z-10 shrink-0 touch-none select-none overflow-visible border-0 bg-line after:absolute hover:bg-accent focus-visible:outline-offset-0 max-md:hidden",
              isRow
                ? "h-auto w-px cursor-col-resize after:-inset-x-1 after:inset-y-0"
                : "h-px cursor-row-resize after:inset-x-0 after:-inset-y-1",
            )}
          />
          <Pane className="max-md:border-t-4 md:flex-1">{second}</Pane>
        </>
      )}
    </div>
  );
}

function Pane({ fit, className, children }: { fit?: boolean; className: string; children: ReactNode }): ReactNode {
  // A virtual list needs a bounded height, which a stacked pane would not have by itself.
  const stacked = "max-md:not-has-data-split:h-[70dvh] max-md:not-has-data-split:overflow-auto";
  return (
    <div className={cx("flex min-w-0 flex-col md:min-h-0 md:overflow-auto", !fit && stacked, className)}>
      {children}
    </div>
  );
}
