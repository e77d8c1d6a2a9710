import { ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { MessageRef } from "../../../lib/views/report/catalog";
import type { BodyRow, FieldMark, Folding } from "../../../lib/views/requests/bodies/body-view";
import { ask } from "../../store/engine";
import { cx } from "../../ui/cx";
import { useWorkerRows } from "../../ui/lists/use-worker-rows";
import { VirtualList } from "../../ui/lists/virtual-list";
import { ErrorState } from "../../ui/loading/states";
import { BodyRowText, indentOf, markClasses } from "./body-row";

interface BodyTreeProps {
  of: MessageRef;
  marks: FieldMark[];
  count: number;
  markedRow: number | undefined;
  folding: Folding;
  onFold(folding: Folding): void;
  /** Asks for the whole of a scalar. */
  onOpen(node: number): void;
}

export function BodyTree({ of, marks, count, markedRow, folding, onFold, onOpen }: BodyTreeProps): ReactNode {
  const [chosen, setChosen] = useState(markedRow);
  const active = chosen === undefined ? undefined : Math.min(chosen, count - 1);
  const window = useWorkerRows("bodyRows", [of, folding, marks], count);

  function toggle({ node }: BodyRow): void {
    const { from, toggled } = folding;
    onFold({ from, toggled: toggled.includes(node) ? toggled.filter((it) => it !== node) : [...toggled, node] });
  }

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    const row = active === undefined ? undefined : window.rowAt(active);
    if (!row || active === undefined || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    const inward = event.key === "ArrowRight";
    // On a scalar, the right arrow is left to scroll sideways.
    if (inward && row.children === 0) return;
    event.preventDefault();
    if (row.children > 0 && row.folded === inward) toggle(row);
    else setChosen(inward ? active + 1 : await ask("bodyParentRow", of, folding, active));
  }

  function open(index: number): void {
    const row = window.rowAt(index);
    if (row) row.children > 0 ? toggle(row) : onOpen(row.node);
  }

  if (window.error) return <ErrorState error={window.error} />;
  return (
    <VirtualList
      label={`The ${of.side} body`}
      role="tree"
      count={count}
      rowHeight={20}
      wide
      active={active}
      onActiveChange={setChosen}
      onOpen={open}
      onKeyDown={onKeyDown}
      onRangeChange={window.onRangeChange}
      className="min-h-0 flex-1 font-mono text-xs"
      rowProps={(index) => {
        const row = window.rowAt(index);
        return {
          "aria-level": (row?.depth ?? 0) + 1,
          "aria-expanded": row && row.children > 0 ? !row.folded : undefined,
          className: cx(
            "flex items-center whitespace-pre pr-3",
            markClasses(row),
            "aria-selected:border-accent aria-selected:bg-selected",
          ),
        };
      }}
      renderRow={(index) => {
        const row = window.rowAt(index);
        if (!row) return <span className="sr-only">Loading</span>;
        const Chevron = row.folded ? ChevronRight : ChevronDown;
        return (
          <>
            <Chevron
              aria-hidden
              style={{ marginLeft: indentOf(row) }}
              className={cx("size-5 shrink-0 cursor-pointer p-0.75 text-muted", row.children === 0 && "invisible")}
              onClick={() => toggle(row)}
              onDoubleClick={(event) => event.stopPropagation()}
            />
            <BodyRowText row={row} />
          </>
        );
      }}
    />
  );
}
