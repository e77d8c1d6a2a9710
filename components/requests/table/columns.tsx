import {
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  createColumnHelper,
  metaHelper,
  rowSortingFeature,
  tableFeatures,
} from "@tanstack/react-table";
import type { ReactNode } from "react";
import { formatDuration } from "../../../lib/text/format";
import type { RequestRow } from "../../../lib/views/requests/requests-view";
import { cx } from "../../ui/cx";
import { Badge } from "../../ui/text/badge";
import { LogText } from "../../ui/text/log-text";
import { SeverityIcon } from "../../ui/text/severity";
import { AddressText } from "../../ui/text/tail-text";
import { Method, Repeat, Status, statusTone, Target } from "../call-parts";

interface ColumnMeta {
  /** A narrower table leaves it out, unless the user asks for it. */
  fromWidth?: number;
  narrowSize?: number;
  stretches?: boolean;
}

export const features = tableFeatures({
  rowSortingFeature,
  columnVisibilityFeature,
  columnSizingFeature,
  columnResizingFeature,
  columnMeta: metaHelper<ColumnMeta>(),
});

const helper = createColumnHelper<typeof features, RequestRow>();

/** An id is also what the worker sorts by. */
export const columns = helper.columns([
  helper.accessor("index", {
    id: "index",
    header: "No.",
    size: 68,
    meta: { narrowSize: 48 },
    cell: ({ row }) => <Position row={row.original} />,
  }),
  helper.accessor("method", {
    id: "method",
    header: "Method",
    size: 72,
    meta: { narrowSize: 64 },
    cell: ({ row }) => <Method call={row.original} />,
  }),
  helper.accessor("status", {
    id: "status",
    header: "Status",
    size: 88,
    meta: { narrowSize: 60 },
    sortDescFirst: true,
    cell: ({ row }) => <Status call={row.original} />,
  }),
  helper.accessor("path", {
    id: "path",
    header: "Path",
    size: 360,
    minSize: 120,
    meta: { stretches: true },
    enableHiding: false,
    cell: ({ row }) => <Path row={row.original} />,
  }),
  helper.accessor("host", {
    id: "host",
    header: "Host",
    size: 180,
    meta: { fromWidth: 1000, stretches: true },
    cell: (it) => <Name text={it.getValue()} />,
  }),
  helper.accessor("provider", {
    id: "provider",
    header: "Provider",
    size: 96,
    meta: { fromWidth: 1240 },
    cell: (it) => <Name text={it.getValue()} />,
  }),
  helper.accessor("resource", {
    id: "resource",
    header: "Resource",
    size: 240,
    minSize: 80,
    meta: { fromWidth: 760, stretches: true },
    cell: (it) => <Resource address={it.getValue()} />,
  }),
  helper.accessor("duration", {
    id: "duration",
    header: "Time",
    size: 72,
    minSize: 64,
    meta: { fromWidth: 512 },
    sortDescFirst: true,
    cell: (it) => <Time duration={it.getValue()} />,
  }),
  helper.accessor("waterfall", {
    id: "start",
    header: "Waterfall",
    size: 150,
    minSize: 80,
    meta: { fromWidth: 576, stretches: true },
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

function Resource({ address }: { address: string | undefined }): ReactNode {
  return <span className="flex min-w-0 text-muted">{address && <AddressText address={address} />}</span>;
}

function Time({ duration }: { duration: number | undefined }): ReactNode {
  return (
    <span className="ml-auto whitespace-nowrap text-muted tabular-nums">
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
