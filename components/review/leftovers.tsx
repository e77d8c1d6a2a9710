import { EyeOff, TriangleAlert } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { Decision } from "../../lib/redact/settings";
import { counted, formatCount } from "../../lib/text/format";
import { toFailure } from "../../workers/failure";
import type { LeftoverFilter, LeftoverRow } from "../../workers/leftover-rows";
import { shownTextOf } from "../store/decide";
import { ask } from "../store/engine";
import { useLog } from "../store/log";
import { select, useRoute } from "../store/route";
import { useSettings, useWantedSettings } from "../store/settings";
import { MainSearch } from "../ui/controls/main-search";
import { cx } from "../ui/cx";
import { Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { type RowWindow, useRowWindow } from "../ui/lists/use-row-window";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, ErrorState, Loaded, Spinner } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { Badge } from "../ui/text/badge";
import { LogText } from "../ui/text/log-text";
import { LeftoverDetail } from "./leftover-detail";
import { chosenRow, LIST_ROW, ROW_HEIGHT } from "./rows";

/** From this suspicion on, the list shows the reason. */
const SUSPICIOUS = 50;

export function Leftovers(): ReactNode {
  const active = useRoute((route) => route.selection.row ?? 1);
  const [filter, setFilter] = useState<LeftoverFilter>({ search: "", unfolded: [] });
  const page = useQuery("reviewLeftovers", [filter, active, active + 1]);
  const revision = useLog((log) => log.revision);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows change with the redaction.
  const fetchRows = useCallback(
    async (from: number, to: number) => (await ask("reviewLeftovers", filter, from, to)).rows,
    [filter, revision],
  );
  const rows = useRowWindow(fetchRows);
  const pending = usePendingDecisions(!rows.isStale);
  const row = chosenRow(rows, active, page);

  function changeSearch(search: string): void {
    setFilter({ ...filter, search });
    select({ row: undefined });
  }

  const unfold = (key: string): void => setFilter({ ...filter, unfolded: [...filter.unfolded, key] });
  return (
    <Split label="the list of what is left" initial={55}>
      <div className="flex min-h-0 flex-1 flex-col">
        <Toolbar className="bg-surface">
          <MainSearch label="Search keys and values" value={filter.search} onChange={changeSearch} className="w-56" />
          <p className="text-muted text-xs">
            Only you know which of these are private. The most suspicious come first.
          </p>
          {page.loading && page.data && <Spinner className="ml-auto" />}
        </Toolbar>
        <Loaded query={page} loading="Reading what is left…">
          {({ total }) =>
            total > 0 ? (
              <LeftoverList rows={rows} total={total} active={active} pending={pending} onUnfold={unfold} />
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

/** Those that the list has not caught up with, which takes a while on a large log. From then on it speaks for itself. */
function usePendingDecisions(isCurrent: boolean): readonly Decision[] {
  const applied = useSettings((state) => state.settings.decisions);
  const [listed, setListed] = useState(applied);
  if (isCurrent && listed !== applied) setListed(applied);
  return useWantedSettings().decisions.filter((decision) => !listed.includes(decision));
}

interface ListProps {
  pending: readonly Decision[];
  rows: RowWindow<LeftoverRow>;
  total: number;
  active: number;
  onUnfold(key: string): void;
}

function LeftoverList({
  rows: { rowAt, onRangeChange, error },
  total,
  active,
  pending,
  onUnfold,
}: ListProps): ReactNode {
  function open(index: number): void {
    const row = rowAt(index);
    select({ row: index });
    if (row?.type === "more") onUnfold(row.key);
  }

  if (error && toFailure(error).code !== "cancelled") return <ErrorState error={toFailure(error)} />;
  return (
    <VirtualList
      label="Values that are left"
      isMain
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
      renderRow={(index) => <Cells row={rowAt(index)} pending={pending} />}
    />
  );
}

function Cells({ row, pending }: { row: LeftoverRow | undefined; pending: readonly Decision[] }): ReactNode {
  if (!row) return <span className="text-muted">…</span>;
  if (row.type === "more")
    return <span className="cursor-pointer text-accent text-xs">Show {formatCount(row.hidden)} more</span>;
  const shown = row.type === "value" ? (row.leftover.whole ?? row.leftover.value) : undefined;
  const isRemoved = pending.some(
    (it) =>
      (it.action === "remove" && shownTextOf(it) === shown) || (it.action === "remove-key" && it.text === row.key),
  );
  const removed = isRemoved && (
    <Badge tone="masked" icon={EyeOff}>
      Redacting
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
  return (
    <>
      <LogText text={value} className={cx("min-w-0 flex-1 truncate font-mono text-xs", isRemoved && "line-through")} />
      {removed ||
        (suspicion >= SUSPICIOUS && (
          <Badge tone="warning" icon={TriangleAlert}>
            <span className="max-sm:sr-only">{reason}</span>
          </Badge>
        ))}
      <span className="min-w-9 shrink-0 text-right text-muted text-xs tabular-nums">{formatCount(count)}×</span>
    </>
  );
}
