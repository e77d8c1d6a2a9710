import { createColumnHelper, rowSortingFeature, tableFeatures } from "@tanstack/react-table";
import type { ReactNode } from "react";
import { formatDuration } from "../../lib/text/format";
import type { RequestRow } from "../../lib/views/requests/requests-view";
import { cx } from "../ui/cx";
import { Badge } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { SeverityIcon } from "../ui/text/severity";
import { Method, Repeat, Status, statusTone, Target } from "./call-parts";

export const features = tableFeatures({ rowSortingFeature });

const helper = createColumnHelper<typeof features, RequestRow>();

/** Each column's width, and how wide the table must be to have room for it. */
export const COLUMN_CLASSES: Record<string, string> = {
  index: "w-17 shrink-0 @max-lg:w-12",
  method: "w-18 shrink-0 @max-lg:w-16",
  status: "w-22 shrink-0 @max-lg:w-15",
  path: "flex-[5]",
  host: "flex-[3] @max-5xl:hidden",
  provider: "w-24 shrink-0 @max-7xl:hidden",
  resource: "flex-[4] @max-3xl:hidden",
  duration: "w-18 shrink-0 justify-end @max-lg:hidden",
  start: "flex-[3] @max-3xl:flex-none @max-3xl:basis-32 @max-xl:hidden",
};

export const columns = helper.columns([
  helper.accessor("index", { header: "No.", sortDescFirst: false, cell: ({ row }) => <Position row={row.original} /> }),
  helper.accessor("method", {
    header: "Method",
    sortDescFirst: false,
    cell: ({ row }) => <Method call={row.original} />,
  }),
  helper.accessor("status", {
    header: "Status",
    sortDescFirst: true,
    cell: ({ row }) => <Status call={row.original} />,
  }),
  helper.accessor("path", { header: "Path", sortDescFirst: false, cell: ({ row }) => <Path row={row.original} /> }),
  helper.accessor("host", { header: "Host", sortDescFirst: false, cell: (it) => <Name text={it.getValue()} /> }),
  helper.accessor("provider", {
    header: "Provider",
    sortDescFirst: false,
    cell: (it) => <Name text={it.getValue()} />,
  }),
  helper.accessor("resource", {
    header: "Resource",
    sortDescFirst: false,
    cell: (it) => <Name text={it.getValue()} />,
  }),
  helper.accessor("duration", { header: "Time", sortDescFirst: true, cell: (it) => <Time duration={it.getValue()} /> }),
  helper.accessor("waterfall", {
    id: "start",
    header: "Waterfall",
    sortDescFirst: false,
    cell: ({ row }) => <Waterfall row={row.original} />,
  }),
]);

function Position({ row }: { row: RequestRow }): ReactNode {
  return <span className="text-muted tabular-nums">{row.index + 1}</span>;
}

function Path({ row }: { row: RequestRow }): ReactNode {
  const { operation, path, pasted, severity } = row;
  return (
    <>
      {severity && <SeverityIcon severity={severity} label="Cited by a finding" />}
      {pasted && <Badge>pasted curl</Badge>}
      <Target call={row} />
      {operation && path !== "/" && (
        <LogText text={path} className="min-w-0 shrink-[9999] truncate font-mono text-muted" />
      )}
      <Repeat call={row} />
    </>
  );
}

function Name({ text = "" }: { text: string | undefined }): ReactNode {
  return (
    <span title={text} className="truncate text-muted">
      <LogText text={text} />
    </span>
  );
}

function Time({ duration }: { duration: number | undefined }): ReactNode {
  return (
    <span className="whitespace-nowrap text-muted tabular-nums">
      {duration !== undefined && formatDuration(duration)}
    </span>
  );
}

function Waterfall({ row: { waterfall, duration = 0, status } }: { row: RequestRow }): ReactNode {
  if (!waterfall) return null;
  const share = (milliseconds: number): string => `${(100 * milliseconds) / Math.max(waterfall.total, 1)}%`;
  const label = `Starts ${formatDuration(waterfall.start)} after the first request of run ${waterfall.run + 1}`;
  const tone = statusTone(status);
  return (
    <span role="img" aria-label={label} title={label} className="relative mr-0.75 h-2 flex-1">
      <span
        className={cx(
          "absolute inset-y-0 min-w-0.75 rounded-xs",
          tone === "danger" ? "bg-danger" : tone === "warning" ? "bg-warning" : "bg-accent",
        )}
        style={{ left: share(waterfall.start), width: share(duration) }}
      />
    </span>
  );
}
