import { type Cell, FlexRender } from "@tanstack/react-table";
import { type CSSProperties, type HTMLAttributes, memo, type ReactNode } from "react";
import type { RequestRow } from "../../../lib/views/requests/requests-view";
import { cx } from "../../ui/cx";
import type { features } from "./columns";
import type { RequestsTable } from "./use-request-table";

/** Cells take their widths from these, so that resizing a column draws no row again. */
export function widthVariables(table: RequestsTable): CSSProperties {
  return Object.fromEntries(table.getVisibleLeafColumns().map((it) => [`--width-${it.id}`, `${it.getSize()}px`]));
}

/** Rows are placed by hand, which a `table` element does not allow, so the cells get its roles instead. */
export function cellProps(
  role: "gridcell" | "columnheader",
  column: string,
  className: string,
): HTMLAttributes<HTMLElement> {
  return {
    role,
    style: { width: `var(--width-${column})` },
    className: cx("flex shrink-0 items-center overflow-hidden px-2", className),
  };
}

function RowCells({ cells }: { cells: Cell<typeof features, RequestRow>[] | undefined }): ReactNode {
  if (!cells) return <div {...cellProps("gridcell", "path", "text-muted")}>…</div>;
  return cells.map((cell) => (
    <div key={cell.column.id} {...cellProps("gridcell", cell.column.id, "gap-1.5")}>
      <FlexRender cell={cell} />
    </div>
  ));
}

/** A row that stays in view is not drawn again as the table scrolls. */
export const Cells = memo(RowCells);
