import {
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
} from "react";
import { useVisit } from "../../store/route";
import { useShortcuts } from "../shortcuts";
import { type KeyPress, rowAfterKey } from "./row-keys";
import { useVirtualScroll } from "./use-virtual-scroll";

const OVERSCAN = 5;
const ROW_ROLES = { listbox: "option", grid: "row", tree: "treeitem", list: "listitem" } as const;

/** The first row, and the one after the last. */
export type RowRange = [from: number, to: number];

export interface VirtualListProps {
  label: string;
  count: number;
  rowHeight: number;
  renderRow(index: number): ReactNode;
  /** A `listbox` or `tree` row holds no controls; a `grid` row holds cells; a `list` has no active row. */
  role?: keyof typeof ROW_ROLES;
  /** The row that the arrow keys move from. It is scrolled into view whenever it changes. */
  active?: number;
  onActiveChange?(index: number): void;
  /** The screen's main list: j and k move in it wherever the focus is. */
  isMain?: boolean;
  /** Enter, or a double click. */
  onOpen?(index: number): void;
  /** Sees every key first; `preventDefault` keeps it from the list. */
  onKeyDown?(event: KeyboardEvent): void;
  /** The rows that are drawn, for fetching them. */
  onRangeChange?(range: RowRange): void;
  rowProps?(index: number): HTMLAttributes<HTMLDivElement>;
  /** One row that stays on top. */
  header?: ReactNode;
  /** Rows are as wide as their text, and the list scrolls sideways. */
  wide?: boolean;
  /** Must give the list its height. */
  className?: string;
  id?: string;
}

/** Draws only the rows in view, of any number of rows of one height. */
export function VirtualList(props: VirtualListProps): ReactNode {
  const { label, count, rowHeight, role = "listbox", active, header, wide, className = "" } = props;
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const scroll = useVirtualScroll(element, count * rowHeight, header ? rowHeight : 0);
  const to = Math.min(Math.ceil((scroll.offset + scroll.viewport) / rowHeight) + OVERSCAN, count);
  const from = Math.min(Math.max(Math.floor(scroll.offset / rowHeight) - OVERSCAN, 0), to);

  const announceRange = useEffectEvent((range: RowRange): void => props.onRangeChange?.(range));
  useEffect(() => announceRange([from, to]), [from, to]);

  const reveal = useEffectEvent((index: number): void => {
    const above = scroll.offset - index * rowHeight;
    const below = (index + 1) * rowHeight - scroll.offset - scroll.viewport;
    if (Math.max(above, below) > 2 * rowHeight) scroll.scrollTo(index * rowHeight - scroll.viewport / 3);
    else if (above > 0) scroll.scrollTo(scroll.offset - above);
    else if (below > 0) scroll.scrollTo(scroll.offset + below);
  });
  const revealable = active !== undefined && active >= 0 && active < count && scroll.viewport > 0 ? active : undefined;
  const visit = useVisit((count) => props.isMain && count);
  // biome-ignore lint/correctness/useExhaustiveDependencies: going to the row that is chosen already returns to it.
  useLayoutEffect(() => {
    if (revealable !== undefined) reveal(revealable);
  }, [revealable, visit]);

  function onKeyDown(event: KeyboardEvent): void {
    props.onKeyDown?.(event);
    if (event.defaultPrevented || event.target !== event.currentTarget || count === 0) return;
    if (event.key === "Enter" && active !== undefined) props.onOpen?.(active);
    if (move(event)) event.preventDefault();
  }

  function move(press: KeyPress): boolean {
    const start = active ?? Math.ceil(scroll.offset / rowHeight) - 1;
    const next = rowAfterKey(press, start, Math.max(Math.floor(scroll.viewport / rowHeight) - 1, 1), count);
    if (next === undefined || !props.onActiveChange) return false;
    element.current?.focus();
    props.onActiveChange(next);
    return true;
  }

  function row(index: number): ReactNode {
    const position =
      role === "grid"
        ? { "aria-rowindex": index + (header ? 2 : 1) }
        : { "aria-posinset": index + 1, "aria-setsize": count };
    const attributes: HTMLAttributes<HTMLDivElement> = {
      ...position,
      role: ROW_ROLES[role],
      "aria-selected": role === "list" ? undefined : index === active,
      onClick: () => props.onActiveChange?.(index),
      onDoubleClick: () => props.onOpen?.(index),
      ...props.rowProps?.(index),
    };
    return (
      <div key={index} id={`${id}-${index}`} style={{ height: rowHeight }} {...attributes}>
        {props.renderRow(index)}
      </div>
    );
  }

  const container: HTMLAttributes<HTMLDivElement> = {
    // A list of these roles must have rows.
    role: count > 0 || header ? role : "group",
    id: props.id,
    tabIndex: 0,
    "aria-label": label,
    "aria-rowcount": role === "grid" && header ? count + 1 : undefined,
    "aria-activedescendant": active !== undefined && active >= from && active < to ? `${id}-${active}` : undefined,
    onScroll: scroll.onScroll,
    onKeyDown,
  };
  return (
    <div ref={element} className={`isolate overflow-auto [overflow-anchor:none] ${className}`} {...container}>
      {props.isMain && <RowShortcuts title={label} move={move} />}
      {header}
      {/* Below the focus ring, which rows with a background would hide. */}
      <div className="relative -z-1" style={{ height: scroll.height }}>
        <div
          className={wide ? "absolute w-max min-w-full" : "absolute w-full"}
          style={{ top: scroll.scrollTop - scroll.offset + from * rowHeight }}
        >
          {Array.from({ length: to - from }, (_, index) => row(from + index))}
        </div>
      </div>
    </div>
  );
}

function RowShortcuts({ title, move }: { title: string; move(press: KeyPress): void }): ReactNode {
  useShortcuts(title, [
    { keys: ["j"], description: "Next row", run: () => move({ key: "j" }) },
    { keys: ["k"], description: "Previous row", run: () => move({ key: "k" }) },
  ]);
  return null;
}
