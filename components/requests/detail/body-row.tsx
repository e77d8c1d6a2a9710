import type { ReactNode } from "react";
import { counted } from "../../../lib/text/format";
import type { BodyRow } from "../../../lib/views/requests/bodies/body-view";
import { cx } from "../../ui/cx";
import { LogText } from "../../ui/text/log-text";

/** Deeper rows are indented no further, or they would leave the pane. */
const DEEPEST = 24;

const MARKS = {
  evidence: { bar: "border-warning", tint: "bg-warning-soft", label: "text-warning" },
  trail: { bar: "border-accent", tint: "bg-accent-soft", label: "text-accent" },
};

export function indentOf({ depth }: BodyRow): string {
  return `${2 * Math.min(depth, DEEPEST)}ch`;
}

/** A marked node is tinted, and a bar runs down beside all that it holds. */
export function markClasses(row: BodyRow | undefined): string {
  if (!row?.marked) return "border-transparent border-l-3";
  return cx("border-l-3", MARKS[row.marked].bar, row.labels.length > 0 && MARKS[row.marked].tint);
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
      {labels.map(({ label, kind }, position) => (
        <span key={label} className={cx("font-medium font-sans", MARKS[kind].label)}>
          {position === 0 ? "  ←\u00a0" : " · "}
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
