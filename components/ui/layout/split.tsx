import type { ReactNode } from "react";
import { Group, type Layout, Panel, Separator } from "react-resizable-panels";
import { cx } from "../cx";
import { useIsPhone } from "./phone";

const MIN_SIZE = "12%";
const PANE = "flex min-w-0 flex-col";

/** Sizes outlive a change of view. */
const layouts = new Map<string, Layout>();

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
export function Split(props: SplitProps): ReactNode {
  return useIsPhone() ? <Stacked {...props} /> : <Resizable {...props} />;
}

function Resizable({ label, initial = 50, direction = "row", children: [first, second] }: SplitProps): ReactNode {
  const isRow = direction === "row";
  return (
    <Group
      data-split
      orientation={isRow ? "horizontal" : "vertical"}
      defaultLayout={second ? layouts.get(label) : undefined}
      onLayoutChanged={(layout, { isUserInteraction }) => isUserInteraction && layouts.set(label, layout)}
      className="min-h-0 flex-1"
    >
      <Panel id={paneId(label, 1)} minSize={MIN_SIZE} className={PANE}>
        {first}
      </Panel>
      {second && (
        <>
          <Separator
            aria-label={`Resize ${label}`}
            className={cx(
              "z-10 bg-line focus-visible:outline-offset-0 data-[separator=active]:bg-accent data-[separator=hover]:bg-accent",
              isRow ? "w-px" : "h-px",
            )}
          />
          <Panel id={paneId(label, 2)} minSize={MIN_SIZE} defaultSize={`${100 - initial}%`} className={PANE}>
            {second}
          </Panel>
        </>
      )}
    </Group>
  );
}

function paneId(label: string, number: number): string {
  return `${label.replace(/\W+/g, "-")}-${number}`;
}

function Stacked({ fit, children: [first, second] }: SplitProps): ReactNode {
  // A virtual list needs a bounded height, which a stacked pane would not have by itself.
  const bounded = "not-has-data-split:h-[70dvh] not-has-data-split:overflow-auto";
  return (
    <div data-split className={cx(PANE, "grow")}>
      <div className={cx(PANE, !fit && bounded, !second && "grow")}>{first}</div>
      {second && <div className={cx(PANE, bounded, "border-t-4")}>{second}</div>}
    </div>
  );
}
