import { memo, type ReactNode, useEffect } from "react";
import { counted, formatCount } from "../../lib/text/format";
import type { LogFilter } from "../../lib/views/log/log-filter";
import type { LogRow } from "../../lib/views/log/log-view";
import type { Search } from "../../lib/views/text/pattern";
import { select, useVisit } from "../store/route";
import { LinkButton } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { useActiveRow } from "../ui/lists/use-active-row";
import { useWorkerRows } from "../ui/lists/use-worker-rows";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, ErrorState, Loading } from "../ui/loading/states";
import type { ListJob } from "../ui/loading/use-job";
import { useQuery } from "../ui/loading/use-query";
import { LogText } from "../ui/text/log-text";
import { LEVELS } from "./levels";
import { isFiltered, logFilter, logLook, NO_FILTER } from "./log-state";

export const LINES_ID = "log-lines";
/** Room to the left of a match, for the line's number, which stays in place, and for a few words. */
const MATCH_MARGIN = 200;

interface LogLinesProps {
  lines: ListJob<[input: number, filter: LogFilter]>;
  lineCount: number;
  search: Search | null;
  /** The chosen line, and the last of the lines that a link pointed at. */
  line: number | undefined;
  last: number | undefined;
  onOpen(): void;
}

export function LogLines({ lines, lineCount, search, line, last, onOpen }: LogLinesProps): ReactNode {
  const { args, count, key } = lines;
  const window = useWorkerRows("logRows", args && [...args, search], count);
  const found = useQuery("logRowOf", args && line !== undefined ? [...args, line, count] : undefined);
  const [active, moveTo] = useActiveRow({
    listKey: key,
    chosen: line,
    chosenRow: found.data?.row,
    itemAt: async (row) => (await window.fetchRow(row))?.line,
    choose: (chosen) => select({ line: chosen, last: undefined }),
  });

  const { hideHeads } = logLook.use();
  const chosen = active === undefined ? undefined : window.rowAt(active);
  const match = chosen?.marks[0] && `${chosen.line} ${chosen.marks[0].from} ${hideHeads}`;
  const visit = useVisit();
  // biome-ignore lint/correctness/useExhaustiveDependencies: going to the same match again returns to it.
  useEffect(() => {
    // The row may be drawn only once the list has scrolled to it.
    const frame = match ? requestAnimationFrame(revealMatch) : 0;
    return () => cancelAnimationFrame(frame);
  }, [match, visit]);

  const error = lines.error ?? window.error;
  if (error) return <ErrorState error={error} />;
  if (count === 0) return lines.running ? <Loading>Reading the log…</Loading> : <NoLines filter={args?.[1]} />;

  const linked = (row: LogRow | undefined): boolean =>
    !!row && !!line && row.line >= line && row.line <= (last ?? line);
  return (
    <>
      {line !== undefined && found.data?.hidden && !found.loading && lines.done && (
        <p className="shrink-0 border-b bg-warning-soft px-3 py-1">
          The filters hide line {formatCount(line)}. <ClearFilters />
        </p>
      )}
      <VirtualList
        id={LINES_ID}
        label="Log lines"
        count={count}
        rowHeight={20}
        wide
        isMain
        active={active}
        onActiveChange={moveTo}
        onOpen={onOpen}
        onRangeChange={window.onRangeChange}
        className={cx("min-h-0 flex-1 font-mono text-xs", hideHeads && "**:data-head:hidden")}
        rowProps={(index) => ({
          className: cx(
            "group flex whitespace-pre aria-selected:bg-selected",
            linked(window.rowAt(index)) ? "bg-accent-soft" : "bg-surface hover:bg-sunken",
            window.rowAt(index)?.afterGap && "shadow-[inset_0_1px_var(--color-line)]",
          ),
        })}
        renderRow={(index) => {
          const row = window.rowAt(index);
          return <KeptLine row={row} digits={String(lineCount).length} linked={linked(row)} />;
        }}
      />
    </>
  );
}

/** Scrolls sideways to the first match on the chosen line. */
function revealMatch(): void {
  const list = document.getElementById(LINES_ID);
  const mark = list?.querySelector("[aria-selected=true] mark");
  if (!list || !mark) return;
  const { left, width } = mark.getBoundingClientRect();
  const offset = left - list.getBoundingClientRect().left;
  const margin = Math.min(MATCH_MARGIN, list.clientWidth / 3);
  if (offset < margin || offset + width > list.clientWidth)
    list.scrollLeft += offset - Math.max(margin, (list.clientWidth - width) / 2);
}

function Line({ row, digits, linked }: { row: LogRow | undefined; digits: number; linked: boolean }): ReactNode {
  if (!row) return <span className="sr-only">Loading</span>;
  const look = LEVELS[row.level];
  return (
    <>
      <span
        className={cx(
          "sticky left-0 flex shrink-0 select-none gap-2 border-l-3 bg-inherit pr-2 pl-2 group-aria-selected:border-accent group-aria-selected:font-bold",
          linked ? "border-accent" : "border-transparent",
        )}
      >
        <span className="text-right text-muted" style={{ width: `${digits}ch` }}>
          {row.line}
        </span>
        <span role="img" aria-label={look.name} title={look.name} className={cx("w-[1ch]", look.ink)}>
          {look.letter}
        </span>
      </span>
      <LogText text={row.text} marks={row.marks} head={row.head} className={cx("pr-3", look.text)} />
      {row.moreChars > 0 && (
        <span className="select-none pr-3 font-sans text-muted italic">
          {counted(row.moreChars, "more character")}: Enter or a double click shows all
        </span>
      )}
    </>
  );
}

const KeptLine = memo(Line);

function NoLines({ filter }: { filter: LogFilter | undefined }): ReactNode {
  if (!filter || !isFiltered(filter)) return <Empty title="This input has no lines" />;
  return (
    <Empty title="No line passes these filters">
      <ClearFilters />
    </Empty>
  );
}

function ClearFilters(): ReactNode {
  return <LinkButton onClick={() => logFilter.set(NO_FILTER)}>Show every line</LinkButton>;
}
