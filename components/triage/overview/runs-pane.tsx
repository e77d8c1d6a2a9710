import type { ReactNode } from "react";
import { counted, formatCount, formatDuration } from "../../../lib/text/format";
import type { RunItem } from "../../../lib/views/triage/run-list";
import { useRoute } from "../../store/route";
import { cx } from "../../ui/cx";
import { VirtualList } from "../../ui/lists/virtual-list";
import { useQuery } from "../../ui/loading/use-query";
import { useShortcuts } from "../../ui/shortcuts";
import { openInLog } from "../../ui/text/line-link";
import { LogText } from "../../ui/text/log-text";
import { chooseRun } from "../choice";
import { OUTCOMES } from "../words";

const ROW_HEIGHT = 24;
/** Half a row shows that the list goes on. */
const MOST_ROWS = 4.5;
const ID = "runs";

/** The runs of the input and their tests. Choosing a run narrows the rest of the screen to it. */
export function RunsPane({ runs }: { runs: number }): ReactNode {
  const { run, test } = useRoute((route) => route.selection);
  const items = useQuery("runList", []).data ?? [];
  const rows = runs > 1 ? [undefined, ...items] : items;
  const chosen = rows.findIndex((item) => item?.run === run && item?.test === test);
  useShortcuts("Runs", [
    {
      keys: ["u"],
      description: "Go to the runs; there, Enter opens one in the log",
      run: () => document.getElementById(ID)?.focus(),
    },
  ]);
  return (
    <div
      className="flex shrink-0 flex-col border-b"
      style={{ height: Math.min(rows.length, MOST_ROWS) * ROW_HEIGHT + 1 }}
    >
      <VirtualList
        id={ID}
        label="Runs"
        count={rows.length}
        rowHeight={ROW_HEIGHT}
        active={Math.max(chosen, 0)}
        onActiveChange={(row) => chooseRun(rows[row]?.run, rows[row]?.test)}
        onOpen={(row) => rows[row] && openInLog(rows[row].place)}
        className="min-h-0 flex-1 text-xs"
        rowProps={() => ({
          className:
            "flex cursor-pointer items-center gap-3 whitespace-nowrap border-l-3 border-l-transparent pr-3 pl-2.25 hover:bg-hover aria-selected:border-l-accent aria-selected:bg-selected",
        })}
        renderRow={(row) =>
          rows[row] ? <Item item={rows[row]} /> : <b className="font-medium">All {counted(runs, "run")}</b>
        }
      />
    </div>
  );
}

function Item({ item: { run, test, name, outcome, duration, error } }: { item: RunItem }): ReactNode {
  const { icon: Icon, ink } = OUTCOMES[outcome];
  return (
    <>
      <span className="min-w-11 shrink-0 text-muted tabular-nums">
        {test === undefined && `Run ${formatCount(run + 1)}`}
      </span>
      <span
        title={name}
        className={cx("min-w-0 shrink-0 truncate font-mono max-sm:flex-1 sm:w-[22%]", test !== undefined && "pl-3")}
      >
        <LogText text={name} />
      </span>
      <span className={cx("flex w-22 shrink-0 items-center gap-1 font-medium", ink)}>
        <Icon aria-hidden className="size-3.5" />
        {outcome}
      </span>
      <span className="w-20 shrink-0 text-right text-muted tabular-nums">
        {duration !== undefined && formatDuration(duration)}
      </span>
      {error && (
        <span title={error} className="min-w-0 truncate max-sm:hidden">
          <LogText text={error} />
        </span>
      )}
    </>
  );
}
