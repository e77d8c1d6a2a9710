import type { ReactNode } from "react";
import type { BodyRow } from "../../lib/views/body-view";
import { counted } from "../../lib/words";
import { cx } from "../ui/cx";
import { LogText } from "../ui/log-text";

/** Deeper rows are indented no further, or they would leave the pane. */
const DEEPEST = 24;

const MARKS = {
  evidence: { row: "border-warning bg-warning-soft", label: "text-warning" },
  trail: { row: "border-accent bg-accent-soft", label: "text-accent" },
};

export function indentOf({ depth }: BodyRow): string {
  return `${2 * Math.min(depth, DEEPEST)}ch`;
}

/** A marked row has a bar at its edge as well as a tint. */
export function markClasses(row: BodyRow | undefined): string {
  return cx("border-l-3", row?.marked ? MARKS[row.marked].row : "border-transparent");
}

/** A node's name and value, and the labels of its marks. */
export function BodyRowText({ row }: { row: BodyRow }): ReactNode {
  const { key, labels } = row;
  return (
    <>
      {key !== "" && (
        <>
          <LogText text={String(key)} className={typeof key === "number" ? "text-muted" : "text-accent"} />
          <span className="text-muted">: </span>
        </>
      )}
      <Value row={row} />
      {labels.map(({ label, kind }) => (
        <span key={label} className={cx("font-sans font-semibold", MARKS[kind].label)}>
          {"  ← "}
          <LogText text={label} />
        </span>
      ))}
    </>
  );
}

function Value({ row: { kind, text, children } }: { row: BodyRow }): ReactNode {
  if (kind === "object")
    return <span className="text-muted">{children === 0 ? "{}" : `{${counted(children, "key")}}`}</span>;
  if (kind === "array")
    return <span className="text-muted">{children === 0 ? "[]" : `[${counted(children, "item")}]`}</span>;
  return <LogText text={kind === "string" ? JSON.stringify(text) : text} />;
}
