import type { ReactNode } from "react";
import type { RequestFilter } from "../../../lib/views/requests/request-query";
import type { RequestFacets } from "../../../lib/views/requests/requests-view";
import { select } from "../../store/route";
import { LinkButton } from "../../ui/controls/button";
import { cx } from "../../ui/cx";
import { useClientSize } from "../../ui/layout/use-client-size";
import { useActiveRow } from "../../ui/lists/use-active-row";
import { useWorkerRows } from "../../ui/lists/use-worker-rows";
import { VirtualList } from "../../ui/lists/virtual-list";
import { Empty, ErrorState, Loading } from "../../ui/loading/states";
import type { ListJob } from "../../ui/loading/use-job";
import { useQuery } from "../../ui/loading/use-query";
import { clearFilter, requestSort } from "../request-state";
import { Cells, widthVariables } from "./cells";
import { ColumnChooser } from "./column-chooser";
import { HeaderRow } from "./header-row";
import { useRequestTable } from "./use-request-table";

const ROW_HEIGHT = 26;
/** The border that marks the chosen row, and a pixel for widths that are not whole. */
const ROW_MARK = 4;
const MAY_BE_BLANK = ["host", "provider", "resource"] as const;

interface RequestTableProps {
  requests: ListJob<[filter: RequestFilter]>;
  facets: RequestFacets;
  exchange: number | undefined;
  /** The chooser of columns is open. */
  choosing: boolean;
  onChosen(): void;
}

/** The worker filters and sorts. The table is given only the rows around the viewport. */
export function RequestTable({ requests, facets, exchange, choosing, onChosen }: RequestTableProps): ReactNode {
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

  const [width, measure] = useClientSize("clientWidth");
  const blank = MAY_BE_BLANK.filter((column) => facets[column].values.length === 0);
  const table = useRequestTable(window.rows, Math.max(width - ROW_MARK, 0), blank);
  const { rows } = table.getRowModel();
  const span = window.rows.find((row) => row.waterfall)?.waterfall?.total;
  const error = requests.error ?? window.error;

  return (
    <div style={widthVariables(table)} className="flex min-h-0 flex-1 flex-col">
      {choosing && <ColumnChooser table={table} onClose={onChosen} />}
      {error && <ErrorState error={error} />}
      {!error && count === 0 && (requests.running ? <Loading>Filtering…</Loading> : <NoMatch />)}
      {!error && count > 0 && (
        <VirtualList
          label="Requests"
          role="grid"
          isMain
          wide
          count={count}
          rowHeight={ROW_HEIGHT}
          active={active}
          onActiveChange={moveTo}
          onRangeChange={window.onRangeChange}
          className="min-h-0 flex-1 text-xs"
          header={<HeaderRow ref={measure} table={table} height={ROW_HEIGHT} span={span} />}
          rowProps={(index) => ({
            className: cx(
              "flex cursor-default border-transparent border-l-3 hover:bg-hover aria-selected:border-accent aria-selected:bg-selected",
              index % 2 === 1 && "bg-sunken",
            ),
          })}
          renderRow={(index) => <Cells cells={rows[index - window.from]?.getVisibleCells()} />}
        />
      )}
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
