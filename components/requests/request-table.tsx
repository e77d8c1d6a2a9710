import { FlexRender, functionalUpdate, type Row, type Table, useTable } from "@tanstack/react-table";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type HTMLAttributes, memo, type ReactNode } from "react";
import { formatDuration } from "../../lib/text/format";
import type { RequestFilter, SortColumn } from "../../lib/views/requests/request-query";
import type { RequestRow } from "../../lib/views/requests/requests-view";
import { select } from "../store/route";
import { LinkButton } from "../ui/controls/button";
import { cx } from "../ui/cx";
import { useActiveRow } from "../ui/lists/use-active-row";
import { useWorkerRows } from "../ui/lists/use-worker-rows";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, ErrorState, Loading } from "../ui/loading/states";
import type { ListJob } from "../ui/loading/use-job";
import { useQuery } from "../ui/loading/use-query";
import { COLUMN_CLASSES, columns, features } from "./request-columns";
import { clearFilter, requestSort } from "./request-state";

const ROW_HEIGHT = 26;

interface RequestTableProps {
  requests: ListJob<[filter: RequestFilter]>;
  exchange: number | undefined;
}

/** The worker filters and sorts. The table is given only the rows around the viewport. */
export function RequestTable({ requests, exchange }: RequestTableProps): ReactNode {
  const { args, count, key } = requests;
  const sort = requestSort.use();
  // While matches still come in, a sorted list changes anywhere, not just at its end.
  const length = sort.column === "index" && !sort.descending ? undefined : count;
  const window = useWorkerRows("requestRows", args && [...args, sort], count, length);
  const found = useQuery("requestRowOf", args && exchange !== undefined ? [...args, sort, exchange, count] : undefined);
  const [active, moveTo] = useActiveRow({
    listKey: key + JSON.stringify(sort),
    chosen: exchange,
    chosenRow: found.data ?? undefined,
    itemAt: async (row) => (await window.fetchRow(row))?.index,
    choose: (chosen) => select({ exchange: chosen }),
  });

  const sorting = [{ id: sort.column, desc: sort.descending }];
  const table = useTable({
    features,
    columns,
    data: window.rows,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    state: { sorting },
    onSortingChange: (update) => {
      const [{ id, desc }] = functionalUpdate(update, sorting);
      requestSort.set({ column: id as SortColumn, descending: desc });
    },
  });

  const error = requests.error ?? window.error;
  if (error) return <ErrorState error={error} />;
  if (count === 0) return requests.running ? <Loading>Filtering…</Loading> : <NoMatch />;

  const { rows } = table.getRowModel();
  return (
    <VirtualList
      label="Requests"
      role="grid"
      isMain
      count={count}
      rowHeight={ROW_HEIGHT}
      active={active}
      onActiveChange={moveTo}
      onRangeChange={window.onRangeChange}
      className="@container min-h-0 flex-1 text-xs"
      header={<HeaderRow table={table} span={window.rows.find((row) => row.waterfall)?.waterfall?.total} />}
      rowProps={(index) => ({
        className: cx(
          "flex cursor-default border-transparent border-l-3 hover:bg-hover aria-selected:border-accent aria-selected:bg-selected",
          index % 2 === 1 && "bg-sunken",
        ),
      })}
      renderRow={(index) => <KeptCells row={rows[index - window.from]} />}
    />
  );
}

function Cells({ row }: { row: Row<typeof features, RequestRow> | undefined }): ReactNode {
  if (!row) return <div {...cellProps("gridcell", "path", "px-2 text-muted")}>…</div>;
  return row.getAllCells().map((cell) => (
    <div key={cell.column.id} {...cellProps("gridcell", cell.column.id, "gap-1.5 px-2")}>
      <FlexRender cell={cell} />
    </div>
  ));
}

/** A row that stays in view is not drawn again as the table scrolls. */
const KeptCells = memo(Cells);

/** Rows are placed by hand, which a `table` element does not allow, so the cells get its roles instead. */
function cellProps(role: "gridcell" | "columnheader", column: string, className: string): HTMLAttributes<HTMLElement> {
  return { role, className: cx("flex min-w-0 items-center overflow-hidden", COLUMN_CLASSES[column], className) };
}

const HEADER_ROW: HTMLAttributes<HTMLElement> = { role: "row", "aria-rowindex": 1, style: { height: ROW_HEIGHT } };

interface HeaderRowProps {
  table: Pick<Table<typeof features, RequestRow>, "getFlatHeaders">;
  /** The milliseconds that the waterfall's width stands for. */
  span: number | undefined;
}

function HeaderRow({ table, span }: HeaderRowProps): ReactNode {
  return (
    <div {...HEADER_ROW} className="sticky top-0 z-1 flex border-b bg-surface pl-0.75">
      {table.getFlatHeaders().map(({ id, column }) => {
        const sorted = column.getIsSorted();
        const Arrow = sorted === "desc" ? ArrowDown : ArrowUp;
        const order = sorted ? ({ "aria-sort": sorted === "desc" ? "descending" : "ascending" } as const) : {};
        return (
          <div key={id} {...cellProps("columnheader", id, "px-2")} {...order}>
            <button
              type="button"
              onClick={column.getToggleSortingHandler()}
              className={cx("flex h-6 min-w-6 items-center gap-1 font-medium hover:text-ink", !sorted && "text-muted")}
            >
              {String(column.columnDef.header)}
              {sorted && <Arrow aria-hidden className="size-3 shrink-0" />}
            </button>
            {id === "start" && span !== undefined && (
              <span className="ml-auto truncate pl-2 text-muted tabular-nums">{formatDuration(span)}</span>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function NoMatch(): ReactNode {
  return (
    <Empty title="No request passes these filters">
      <LinkButton onClick={clearFilter}>Show every request</LinkButton>
    </Empty>
  );
}
