import type { ReactNode } from "react";
import { Button } from "../../ui/controls/button";
import { Checkbox } from "../../ui/controls/fields";
import { Dialog } from "../../ui/layout/dialog";
import { type RequestsTable, resetColumns } from "./use-request-table";

export function ColumnChooser({ table, onClose }: { table: RequestsTable; onClose(): void }): ReactNode {
  return (
    <Dialog
      title="Columns"
      onClose={onClose}
      actions={
        <>
          <Button onClick={resetColumns}>Reset columns and widths</Button>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <div className="grid grid-cols-3 gap-1">
        {table.getAllLeafColumns().map((column) => (
          <Checkbox
            key={column.id}
            checked={column.getIsVisible()}
            disabled={!column.getCanHide()}
            onChange={(shown) => column.toggleVisibility(shown)}
          >
            {String(column.columnDef.header)}
          </Checkbox>
        ))}
      </div>
      <p className="mt-3 text-muted text-xs">
        To resize a column, drag the edge of its head, or press Shift with ← or → there.
      </p>
    </Dialog>
  );
}
