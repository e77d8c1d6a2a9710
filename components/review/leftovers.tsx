import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import type { Decision } from "../../lib/redact/settings";
import { counted, formatCount } from "../../lib/words";
import { toFailure } from "../../workers/failure";
import type { LeftoverFilter, LeftoverRow } from "../../workers/leftover-rows";
import { ask } from "../store/engine";
import { useLog } from "../store/log";
import { select, useRoute } from "../store/route";
import { useWantedSettings } from "../store/settings";
import { Badge } from "../ui/badge";
import { cx } from "../ui/cx";
import { SearchInput } from "../ui/fields";
import { LogText } from "../ui/log-text";
import { Toolbar } from "../ui/panel";
import { Split } from "../ui/split";
import { Empty, ErrorState, Loaded, Spinner } from "../ui/states";
import { useQuery } from "../ui/use-query";
import { type RowWindow, useRowWindow } from "../ui/use-row-window";
import { VirtualList } from "../ui/virtual-list";
import { LeftoverDetail } from "./leftover-detail";
import { chosenRow, LIST_ROW, ROW_HEIGHT, useRowShortcuts } from "./rows";

/** From this suspicion on, the reason is shown as a warning. */
const SUSPICIOUS = 50;

export function Leftovers(): ReactNode {
  const active = useRoute((route) => route.selection.row ?? 1);
  const [filter, setFilter] = useState<LeftoverFilter>({ search: "", unfolded: [] });
  const searchInput = useRef<HTMLInputElement>(null);
  const page = useQuery("reviewLeftovers", [filter, active, active + 1]);
  const revision = useLog((log) => log.revision);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows change with the redaction.
  const fetchRows = useCallback(
    async (from: number, to: number) => (await ask("reviewLeftovers", filter, from, to)).rows,
    [filter, revision],
  );
  const rows = useRowWindow(fetchRows);
  const row = chosenRow(rows, active, page);
  useRowShortcuts(active, page.data?.total ?? 0, searchInput);

  function changeSearch(search: string): void {
    setFilter({ ...filter, search });
    select({ row: undefined });
  }

  const unfold = (key: string): void => setFilter({ ...filter, unfolded: [...filter.unfolded, key] });
  return (
    <Split label="the list of what is left" initial={55}>
      <div className="flex min-h-0 flex-1 flex-col">
        <Toolbar className="bg-surface">
          <SearchInput
            ref={searchInput}
            label="Search keys and values"
            value={filter.search}
            onChange={changeSearch}
            className="w-56"
          />
          <p className="text-muted text-xs">The most suspicious come first.</p>
          {page.loading && page.data && <Spinner className="ml-auto" />}
        </Toolbar>
        <Loaded query={page} loading="Reading what is left…">
          {({ total }) =>
            total > 0 ? (
              <LeftoverList rows={rows} total={total} active={active} onUnfold={unfold} />
            ) : (
              <Empty title={filter.search ? "Nothing in this list matches" : "No value is left to list"}>
                The Log view searches every line.
              </Empty>
            )
          }
        </Loaded>
      </div>
      {row && <LeftoverDetail row={row} onUnfold={unfold} />}
    </Split>
  );
}

interface ListProps {
  rows: RowWindow<LeftoverRow>;
  total: number;
  active: number;
  onUnfold(key: string): void;
}

function LeftoverList({ rows: { rowAt, onRangeChange, error }, total, active, onUnfold }: ListProps): ReactNode {
  const { decisions } = useWantedSettings();

  function open(index: number): void {
    const row = rowAt(index);
    select({ row: index });
    if (row?.type === "more") onUnfold(row.key);
  }

  if (error && toFailure(error).code !== "cancelled") return <ErrorState error={toFailure(error)} />;
  return (
    <VirtualList
      label="Values that are left"
      className="min-h-0 flex-1"
      count={total}
      rowHeight={ROW_HEIGHT}
      active={active}
      onActiveChange={(row) => select({ row })}
      onOpen={open}
      onRangeChange={onRangeChange}
      rowProps={(index) => ({
        className: cx(
          "flex items-center gap-3 pr-3",
          LIST_ROW,
          rowAt(index)?.type === "key" ? "border-t bg-sunken pl-3" : "pl-7",
        ),
        onClick: () => open(index),
      })}
      renderRow={(index) => <Cells row={rowAt(index)} decisions={decisions} />}
    />
  );
}

function Cells({ row, decisions }: { row: LeftoverRow | undefined; decisions: readonly Decision[] }): ReactNode {
  if (!row) return <span className="text-muted">…</span>;
  if (row.type === "more")
    return <span className="cursor-pointer text-accent text-xs">Show {formatCount(row.hidden)} more</span>;
  // On a large log the list takes a while to catch up with a decision.
  const shown = row.type === "value" ? (row.leftover.whole ?? row.leftover.value) : undefined;
  const isRemoved = decisions.some(
    ({ action, text }) => (action === "remove" && text === shown) || (action === "remove-key" && text === row.key),
  );
  const removed = isRemoved && (
    <Badge tone="success" icon={CircleCheck}>
      Redacted
    </Badge>
  );
  if (row.type === "key") {
    return (
      <>
        <span className={cx("truncate font-semibold text-xs", row.key && "font-mono")}>
          {row.key || "Words in running text"}
        </span>
        <span className="shrink-0 text-muted text-xs">{counted(row.distinct, "value")}</span>
        {removed}
      </>
    );
  }
  const { value, count, reason, suspicion } = row.leftover;
  const isSuspicious = suspicion >= SUSPICIOUS;
  return (
    <>
      <LogText text={value} className={cx("min-w-0 flex-1 truncate font-mono text-xs", isRemoved && "line-through")} />
      {removed ||
        (reason && (
          <Badge
            tone={isSuspicious ? "warning" : "neutral"}
            icon={isSuspicious ? TriangleAlert : undefined}
            className="font-normal max-sm:hidden"
          >
            {reason}
          </Badge>
        ))}
      <span className="min-w-9 shrink-0 text-right text-muted text-xs tabular-nums">{formatCount(count)}×</span>
    </>
  );
}
