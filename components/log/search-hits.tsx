import type { ReactNode } from "react";
import type { Search } from "../../lib/views/text/pattern";
import { Heading } from "../ui/layout/panel";
import { showOnPhone } from "../ui/layout/phone";
import { useActiveRow } from "../ui/lists/use-active-row";
import { useWorkerRows } from "../ui/lists/use-worker-rows";
import { VirtualList } from "../ui/lists/virtual-list";
import { ErrorState } from "../ui/loading/states";
import type { ListJob } from "../ui/loading/use-job";
import { useQuery } from "../ui/loading/use-query";
import { LogText } from "../ui/text/log-text";
import { LINES_ID } from "./log-lines";
import { goToLine } from "./log-state";

interface SearchHitsProps {
  hits: ListJob<[input: number, search: Search]>;
  line: number | undefined;
  onOpen(): void;
}

export function SearchHits({ hits: { args, count, key }, line, onOpen }: SearchHitsProps): ReactNode {
  const window = useWorkerRows("logHits", args, count);
  const found = useQuery("hitRowOf", args && line !== undefined ? [...args, line] : undefined);
  const [active, moveTo] = useActiveRow({
    listKey: key,
    chosen: line,
    chosenRow: found.data ?? undefined,
    itemAt: async (row) => (await window.fetchRow(row))?.line,
    choose: goToLine,
  });

  if (window.error) return <ErrorState error={window.error} />;
  return (
    <>
      <Heading level={3} className="shrink-0 border-b bg-sunken px-3 py-0.5">
        Matching lines
      </Heading>
      <VirtualList
        label="Matching lines"
        count={count}
        rowHeight={20}
        active={active}
        onActiveChange={moveTo}
        onOpen={onOpen}
        onRangeChange={window.onRangeChange}
        className="min-h-0 flex-1 font-mono text-xs"
        rowProps={() => ({
          onClickCapture: () => showOnPhone(document.getElementById(LINES_ID)),
          className:
            "flex cursor-pointer gap-3 border-transparent border-l-3 px-2 hover:bg-hover aria-selected:border-accent aria-selected:bg-selected",
        })}
        renderRow={(index) => {
          const hit = window.rowAt(index);
          if (!hit) return <span className="sr-only">Loading</span>;
          return (
            <>
              <span className="min-w-[5ch] shrink-0 select-none text-right text-muted">{hit.line}</span>
              <LogText text={hit.text} marks={hit.marks} className="overflow-hidden text-ellipsis whitespace-pre" />
            </>
          );
        }}
      />
    </>
  );
}
