import { type ReactNode, useMemo, useRef, useState } from "react";
import { counted, formatCount } from "../../lib/text/format";
import { useLog } from "../store/log";
import { navigate, useRoute } from "../store/route";
import { Select } from "../ui/controls/fields";
import { GoTo } from "../ui/controls/go-to";
import { Toolbar } from "../ui/layout/panel";
import { Split } from "../ui/layout/split";
import { JobStatus } from "../ui/loading/job-status";
import { useDebounced } from "../ui/loading/use-debounced";
import { useListJob } from "../ui/loading/use-job";
import { useShortcuts } from "../ui/shortcuts";
import { LineBar } from "./line-bar";
import { LineDetail } from "./line-detail";
import { LogFilters } from "./log-filters";
import { LogLines } from "./log-lines";
import { isFiltered, logFilter, logSearch } from "./log-state";
import { SearchBar } from "./search-bar";
import { SearchHits } from "./search-hits";

export function LogScreen(): ReactNode {
  const inputs = useLog((log) => log.opened?.inputs) ?? [];
  const selection = useRoute((route) => route.selection);
  const input = selection.input !== undefined && selection.input < inputs.length ? selection.input : 0;
  const lineCount = inputs[input]?.lines ?? 0;
  const line = selection.line && selection.line <= lineCount ? selection.line : undefined;

  const filter = logFilter.use();
  const { text: typed, regex, matchCase } = logSearch.use();
  const text = useDebounced(typed);
  const search = useMemo(() => (text === "" ? undefined : { text, regex, matchCase }), [text, regex, matchCase]);
  const lines = useListJob("filterLog", [input, filter]);
  const hits = useListJob("searchLog", search && [input, search]);
  const validSearch = hits.args?.[1] ?? null;

  const [detailOpen, setDetailOpen] = useState(false);
  const goTo = useRef<HTMLInputElement>(null);
  useShortcuts("Log lines", [
    { keys: ["g"], description: "Go to a line", run: () => goTo.current?.focus() },
    { keys: ["Enter"], description: "Show the whole line, wrapped", run: () => setDetailOpen(true) },
    { keys: ["Escape"], description: "Close the whole line", run: () => setDetailOpen(false) },
  ]);

  const hitList = hits.args && hits.count > 0 && (
    <SearchHits hits={hits} line={line} onOpen={() => setDetailOpen(true)} />
  );
  const detail = detailOpen && line !== undefined && (
    <LineDetail key={line} input={input} line={line} search={validSearch} onClose={() => setDetailOpen(false)} />
  );
  return (
    <div className="flex flex-1 flex-col md:min-h-0">
      <h2 className="sr-only">The redacted log</h2>
      <Toolbar>
        {inputs.length > 1 && (
          <Select
            label="Input"
            value={String(input)}
            options={inputs.map(({ name }, index) => ({ value: String(index), label: name }))}
            onChange={(index) => navigate("log", { input: Number(index) })}
            className="max-w-56"
          />
        )}
        <SearchBar input={input} line={line} hits={hits} />
        <span className="ml-auto" />
        <JobStatus job={lines}>
          {(isFiltered(filter) ? `${formatCount(lines.count)} of ` : "") + counted(lineCount, "line")}
        </JobStatus>
        <GoTo ref={goTo} noun="line" last={lineCount} onGo={(wanted) => navigate("log", { input, line: wanted })} />
      </Toolbar>
      <LogFilters />
      <Split label="the log" direction="column" initial={70}>
        <LogLines
          key={input}
          lines={lines}
          lineCount={lineCount}
          search={validSearch}
          line={line}
          last={selection.last}
          onOpen={() => setDetailOpen(true)}
        />
        {hitList && detail ? (
          <Split label="the search results">
            {hitList}
            {detail}
          </Split>
        ) : (
          hitList || detail
        )}
      </Split>
      {line !== undefined && <LineBar input={input} line={line} onOpen={() => setDetailOpen(true)} />}
    </div>
  );
}
