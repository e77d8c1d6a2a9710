import type { Header } from "@tanstack/react-table";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { HTMLAttributes, KeyboardEvent, ReactNode, Ref } from "react";
import { formatDuration } from "../../../lib/text/format";
import type { RequestRow } from "../../../lib/views/requests/requests-view";
import { cx } from "../../ui/cx";
import { cellProps } from "./cells";
import type { features } from "./columns";
import type { RequestsTable } from "./use-request-table";

const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -16, ArrowRight: 16 };
const HEADER_ROW: HTMLAttributes<HTMLElement> = { role: "row", "aria-rowindex": 1 };

interface HeaderRowProps {
  ref: Ref<HTMLDivElement>;
  table: RequestsTable;
  height: number;
  /** The milliseconds that the waterfall's width stands for. */
  span: number | undefined;
}

export function HeaderRow({ ref, table, height, span }: HeaderRowProps): ReactNode {
  const [{ headers }] = table.getHeaderGroups();
  return (
    <div ref={ref} {...HEADER_ROW} style={{ height }} className="sticky top-0 z-1 flex border-b bg-surface pl-0.75">
      {headers.map((header) => (
        <Head key={header.id} header={header} isLast={header === headers.at(-1)}>
          {header.id === "start" && span !== undefined && (
            <span className="ml-auto truncate pl-2 text-muted tabular-nums">{formatDuration(span)}</span>
          )}
        </Head>
      ))}
    </div>
  );
}

interface HeadProps {
  header: Header<typeof features, RequestRow>;
  /** The last column has the room that is left, and no edge to drag. */
  isLast: boolean;
  children: ReactNode;
}

function Head({ header, isLast, children }: HeadProps): ReactNode {
  const { id, column } = header;
  const sorted = column.getIsSorted();
  const Arrow = sorted === "desc" ? ArrowDown : ArrowUp;
  const order = sorted ? ({ "aria-sort": sorted === "desc" ? "descending" : "ascending" } as const) : {};

  function resizeByKey(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step || !event.shiftKey || isLast) return;
    event.preventDefault();
    header.table.setColumnSizing((sizes) => ({ ...sizes, [id]: column.getSize() + step }));
  }

  return (
    <div {...cellProps("columnheader", id, "relative select-none bg-surface")} {...order}>
      <button
        type="button"
        onClick={column.getToggleSortingHandler()}
        onKeyDown={resizeByKey}
        className={cx(
          "flex h-6 min-w-6 shrink-0 items-center gap-1 font-medium hover:text-ink",
          !sorted && "text-muted",
        )}
      >
        {String(column.columnDef.header)}
        {sorted && <Arrow aria-hidden className="size-3 shrink-0" />}
      </button>
      {children}
      {!isLast && (
        <span
          aria-hidden
          data-edge
          onMouseDown={header.getResizeHandler()}
          onTouchStart={header.getResizeHandler()}
          className={cx(
            "absolute inset-y-0 right-0 w-2 cursor-col-resize touch-none border-r hover:border-accent",
            column.getIsResizing() && "border-accent",
          )}
        />
      )}
    </div>
  );
}
