import { type ReactNode, useCallback, useState } from "react";
import type { Kind } from "../../lib/redact/kinds";
import type { EntryRow, RedactionSummary } from "../../lib/redact/review/types";
import { counted, formatCount } from "../../lib/text/format";
import { toFailure } from "../../workers/failure";
import { ask } from "../store/engine";
import { useLog } from "../store/log";
import { select, useRoute } from "../store/route";
import { useSettings } from "../store/settings";
import { MainSearch } from "../ui/controls/main-search";
import { cx } from "../ui/cx";
import { Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { type RowWindow, useRowWindow } from "../ui/lists/use-row-window";
import { VirtualList } from "../ui/lists/virtual-list";
import { Empty, ErrorState, Loaded } from "../ui/loading/states";
import { useQuery } from "../ui/loading/use-query";
import { Badge } from "../ui/text/badge";
import { Placeholder } from "../ui/text/log-text";
import { useRulesHiddenBy } from "./costs";
import { EntryDetail } from "./entry-detail";
import { Kinds } from "./kinds";
import { HiddenCredential } from "./original";
import { chosenRow, LIST_ROW, ROW_HEIGHT } from "./rows";
import { useCountedQuery } from "./use-counted-query";

const COLUMNS =
  "grid grid-cols-[minmax(0,1fr)_minmax(0,1fr)_3.5rem_3.5rem] items-center gap-x-3 px-3 lg:grid-cols-[minmax(0,3fr)_minmax(0,3fr)_3.5rem_3.5rem_minmax(0,4fr)] 2xl:grid-cols-[18rem_28rem_4rem_4rem_minmax(0,1fr)]";

/** Keeps the heads above their columns, with a scroll bar or without. */
const GUTTER = "[scrollbar-gutter:stable]";

export function Removed({ summary }: { summary: RedactionSummary }): ReactNode {
  const selection = useRoute((route) => route.selection);
  const [search, setSearch] = useState("");
  const chosenKind = summary.kinds[selection.kind ?? -1];
  const filter = { kind: chosenKind?.kind, search };
  const active = selection.row ?? 0;
  const page = useCountedQuery("reviewEntries", [{ ...filter, offset: active, limit: 1 }]);
  const rows = useEntries(filter.kind, search);
  const entry = chosenRow(rows, active, page);
  const hiddenBy = useRulesHiddenBy();

  function changeSearch(text: string): void {
    setSearch(text);
    select({ row: undefined });
  }

  return (
    <Split label="the list of kinds" initial={innerWidth > 1400 ? 16 : 24} fit>
      <Kinds summary={summary} chosen={chosenKind} />
      <Split label="the list of removed values" direction="column" initial={55}>
        <div className="flex min-h-0 flex-1 flex-col">
          <Toolbar className="bg-surface">
            <MainSearch
              label="Search removed values"
              value={search}
              onChange={changeSearch}
              className="max-w-sm flex-1"
            />
            <p role="status" className="ml-auto text-muted text-xs tabular-nums">
              {page.data && counted(page.data.total, "value")}
            </p>
          </Toolbar>
          <Loaded query={page}>
            {({ total }) =>
              total > 0 ? (
                <EntryTable rows={rows} total={total} active={active} />
              ) : (
                <NoEntries isSearch={search !== ""} />
              )
            }
          </Loaded>
        </div>
        {entry && <EntryDetail key={entry.id} entry={entry} costs={hiddenBy(entry.id)} />}
      </Split>
    </Split>
  );
}

function NoEntries({ isSearch }: { isSearch: boolean }): ReactNode {
  if (isSearch)
    return (
      <Empty title="No value matches">If it is in the log, it was not removed. Add it under Your decisions.</Empty>
    );
  return (
    <Empty title="No such value was found">That does not prove that there is none. Read through What is left.</Empty>
  );
}

function useEntries(kind: Kind | undefined, search: string): RowWindow<EntryRow> {
  const revision = useLog((log) => log.revision);
  const isCounting = useQuery("reviewCount", []).loading;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the rows change with the redaction, and get their counts later.
  const fetchRows = useCallback(
    async (from: number, to: number) =>
      (await ask("reviewEntries", { kind, search, offset: from, limit: to - from })).rows,
    [kind, search, revision, isCounting],
  );
  return useRowWindow(fetchRows);
}

function EntryTable({ rows, total, active }: { rows: RowWindow<EntryRow>; total: number; active: number }): ReactNode {
  const { rowAt, onRangeChange, error } = rows;
  const hiddenBy = useRulesHiddenBy();
  if (error) return <ErrorState error={toFailure(error)} />;
  return (
    <>
      <div
        aria-hidden
        className={cx(COLUMNS, GUTTER, "h-7 shrink-0 overflow-hidden border-b font-medium text-muted text-xs")}
      >
        <span>Placeholder</span>
        <span>Original</span>
        <span className="text-right">Goes</span>
        <span className="text-right">Stays</span>
        <span className="pl-3 max-lg:hidden">Why</span>
      </div>
      <VirtualList
        label="Removed values"
        isMain
        className={cx(GUTTER, "min-h-0 flex-1")}
        count={total}
        rowHeight={ROW_HEIGHT}
        active={active}
        onActiveChange={(row) => select({ row })}
        onRangeChange={onRangeChange}
        rowProps={() => ({ className: cx(COLUMNS, LIST_ROW) })}
        renderRow={(index) => <Cells entry={rowAt(index)} hiddenBy={hiddenBy} />}
      />
    </>
  );
}

function Cells({ entry, hiddenBy }: { entry: EntryRow | undefined; hiddenBy(id: number): string[] }): ReactNode {
  const applying = useSettings((state) => state.applying);
  if (!entry) return <span className="text-muted">…</span>;
  // On a large log, the worker takes a while to agree.
  const latest = applying?.decisions.at(-1);
  const isBeingKept = latest?.action.startsWith("keep") && [entry.original, entry.placeholder].includes(latest.text);
  const removed = entry.removed && !isBeingKept;
  const hidden = hiddenBy(entry.id);
  return (
    <>
      <span className="flex min-w-0 items-center gap-2 font-mono text-xs">
        {!removed && (
          <Badge tone="warning" className="font-sans">
            {entry.stays === 0 && !entry.removed ? "Overlapped" : "Stays"}
          </Badge>
        )}
        <span data-brief className={cx("truncate", removed ? "text-masked" : "text-muted line-through")}>
          <Placeholder text={entry.placeholder} />
        </span>
      </span>
      <span className="truncate font-mono text-xs">{entry.original ?? <HiddenCredential />}</span>
      <span className="text-right text-muted text-xs tabular-nums">
        <Times count={entry.count} />
      </span>
      <span className="text-right text-muted text-xs tabular-nums">
        {entry.stays !== 0 && <Times count={entry.stays} />}
      </span>
      <span className="truncate pl-3 text-muted max-lg:hidden">
        {hidden.length > 0 ? <Badge tone="warning">Hides {hidden.join(", ")}</Badge> : entry.reason}
      </span>
    </>
  );
}

function Times({ count }: { count: number | undefined }): ReactNode {
  return count === undefined ? "…" : formatCount(count);
}
